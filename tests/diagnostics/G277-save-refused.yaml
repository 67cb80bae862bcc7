# The instance is somewhere that the new graph does not have. Keep the node or state, or give its
# replacement `was:` with the old name.
# expect: 7:5 walk
graph: support/errand.yaml
steps:
  - send: order
  - reload: support/idle.yaml
