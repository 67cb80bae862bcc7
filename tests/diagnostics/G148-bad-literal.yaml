# The value is not of the declared type. Change the value or the type.
# expect: 5:31 to declare a float
system: flow
variables:
  speed: {type: int, default: 0.5}
nodes: {}
