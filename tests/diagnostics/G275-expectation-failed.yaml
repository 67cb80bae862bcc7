# The graph did not do what the scenario expects. The scenario goes on, so that one run shows each
# difference.
# expect: 7:33 expected coins to be 2, but at tick 0 it is 3
graph: support/errand.yaml
steps:
  - send: share
  - expect: {variables: {coins: 2}}
