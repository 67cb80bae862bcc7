graph: late_binding.scxml
steps:
  - send: go
  - send: go
  - expect: {log: undefined, variables: {count: 12}}
