# The name means something else where a graph would write it. Choose another.
# expect: 6:35 can't be named 'id'
system:
  extends: flow
  nodes:
    Give: {kind: action, inputs: {id: int}}
nodes: {}
