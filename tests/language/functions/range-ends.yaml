# Functions whose result fits an int although a step on the way to it does not.
system: dataflow
variables: {most: 2147483647, least: -2147483648, five: 5, tiny: -1e-9}
outputs:
  wrapped: list(wrap(most, -five, five), wrap(least, 1, 4), wrap(five, 4, 1))
  wrapped_widely: list(wrap(65536, -most, 32), wrap(most, least, most), wrap(five, least, most))
  wrapped_constant: wrap(2147483647, -5, 5)
  short_of_max: list(wrap(tiny, 0, 360), wrap(-tiny, 0, -360))
  moved: list(move_toward(five, 9, most), move_toward(-five, least, most), move_toward(most, 0, 1))
  unsigned: list(abs(least), abs(least + 1), abs(most), abs(-five), abs(-2147483648))
  rest: substring('abcdefg', five, most)
