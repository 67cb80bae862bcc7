# The graph faulted during a test. Fix the node that is named, or if the fault is the point of the
# test, add `expect: {status: faulted}` after it.
# expect: 7:5 in node 'split'
graph: support/errand.yaml
variables: {friends: 0}
steps:
  - send: share
