graph: courier.yaml
use: Errand
stubs: {walk: {trigger: Done, Result: 3}}
steps:
  - expect: {trigger: Done, outputs: {Steps: 3}, variables: {gold: 51, trips: 1}}
