# A connection converts its value in a way that can change it. Write the conversion out, as in
# `int(x)`, to say that it is meant.
# expect: 8:44 converts float to int
system: dataflow
variables: {level: 2.5}
nodes:
  steps: {type: Multiply, A: level, B: 3}
  mask: {type: ShiftLeft, Value: 1, Count: steps}
outputs: {mask: mask}
