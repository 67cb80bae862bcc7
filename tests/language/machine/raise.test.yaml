graph: raise.yaml
steps:
  - send: go
  - expect: {log: [1, 2, 3, 4, 5]}
  - send: go   # The queue has wrapped around.
  - expect: {log: [1, 2, 3, 4, 5]}
