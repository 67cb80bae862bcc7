# The mapping has no such key. Correct it, or put notes under `doc` and a tool's data under
# `editor`.
# expect: 6:19 did you mean 'default'?
system: flow
variables:
  hp: {type: int, defualt: 10}
nodes: {}
