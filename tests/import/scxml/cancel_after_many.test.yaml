graph: cancel_after_many.scxml
steps:
  - advance: 11
  - expect: {states: Main/a, variables: {n: 40}}
