# The left side of an assignment must be a variable, or one component or item of a variable.
# expect: 8:13 only a variable
system: flow
variables: {hp: 10}
nodes:
  begin:
    type: OnStart
    Output: time = 0
