# This is not a well-formed expression. The message says what was expected at that place.
# expect: 6:12 to compare, write '=='
system: dataflow
variables: {hp: 10}
outputs:
  dead: hp = 0
