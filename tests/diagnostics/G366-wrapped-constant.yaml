# Arithmetic on ints wraps at 32 bits, even where its result goes to a float. Make one of the
# numbers a float, or write the wrapped result if you mean it.
# expect: 7:60 these ints make 3153600000, which wraps round to -1141367296
system: flow
variables: {century: 0.0}
nodes:
  begin: {type: OnStart, Output: century = 3600 * 24 * 365 * 100}
