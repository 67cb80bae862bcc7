graph: earlier_region.scxml
steps:
  - send: go
  - expect: {states: Main/first}
