graph: random.yaml
steps:
  - expect: {log: [3000 true, true true true, true 5]}
