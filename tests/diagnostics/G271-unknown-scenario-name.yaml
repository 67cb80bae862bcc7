# The scenario names a variable, event, state, trigger, value or save that does not exist.
# expect: 5:11 did you mean 'order'?
graph: support/errand.yaml
steps:
  - send: ordr
