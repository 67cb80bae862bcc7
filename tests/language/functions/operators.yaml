# Operators and conversions, on variables so that nothing is folded.
system: dataflow
variables:
  i: 7
  j: -2
  x: 7.5
  y: -2.0
  zero: 0.0
  lit: true
  v: [1, 2, 3]
  d: {type: double, default: 0.1}
outputs:
  ints: list(i + j, i - j, i * j, i // j, i % j, -i)
  reals: list(x + y, x - y, x * y, x / y, x // y, x % y, -x)
  int_division: i / j
  bool_counts: lit + lit + i
  wraps: 2147483647 + i
  spread: 1 + v * 2
  by_component: v * v / [1, 4, 2] - v % 2
  int_order: list(i < j, i <= i, i > j, j >= i, i == j, i != j)
  real_order: list(x < y, x <= x, x > i, y >= x, y == j, x != y)
  nan_order: list(zero / zero < x, zero / zero >= x, zero / zero != nan)
  vector_equality: list(v == [1, 2, 3], v != [1, 2, 4], v == 1)
  logic: list(not lit, xor(lit, i > 0), lit and i < 0, i < 0 or lit)
  selected: select(lit, i, x)
  first_open: first(gate(not lit, 1), gate(lit, 2), 3)
  closed: is_empty(gate(not lit, 1))
  to_int: list(int(x), int(-x), int(x / zero), int(zero / zero), int(lit))
  to_bool: list(bool(i), bool(zero), bool(d))
  keeps_digits: list(d == 0.1, d == 1 / 10, d == float(0.1), double(i) / 70 == d)
  selects_digits: d == select(lit, 0.1, 0.2)
  big_literal: x * 4000000000
