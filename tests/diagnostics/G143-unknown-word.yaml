# `kind`, `topology` and `precision` each take one of a few words. Use one of those.
# expect: 6:18 did you mean 'action'?
system:
  extends: flow
  nodes:
    Jump: {kind: acton}
nodes: {}
