# The conversion would drop a fraction or change the number of components. Write it out, as in
# `int(x)`, or declare the variable with the wider type.
# expect: 9:18 write int(x)
system: flow
variables: {hp: 10}
nodes:
  begin:
    type: OnStart
    Output: hp = hp * 0.5
