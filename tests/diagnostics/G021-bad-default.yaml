# A default may be written in terms of constants, with the four operators of arithmetic. For anything
# more, write a function that has no inputs.
# expect: 6:21 a default is a literal
system: flow
constants: {area: 9.0}
variables: {radius: sqrt(area)}
