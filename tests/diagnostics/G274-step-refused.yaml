# The step can't be done at this point of the run, so the scenario ends there. Most often the node
# is not waiting, or the option is not on offer.
# expect: 6:5 no host node is waiting at tick 0
graph: support/errand.yaml
steps:
  - resume: walk
