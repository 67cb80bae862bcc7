# The key contradicts the rest of the declaration. Remove it, or change the other.
# expect: 6:51 can't have 'triggers'
system:
  extends: flow
  nodes:
    Health: {kind: query, outputs: {Result: int}, triggers: [Output]}
nodes: {}
