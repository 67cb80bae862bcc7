graph: interrupted_history.yaml
steps:
  - start: main
  - send: next
  - send: leave
  - expect: {log: [in b]}
  - send: back
  - expect: {log: [in b]}
