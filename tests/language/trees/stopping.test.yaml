graph: stopping.yaml
steps:
  - send: at_once
  - advance: 1
  - advance: 1
  - expect: {log: [dies, falls]}
  - send: after_a_wait
  - advance: 1
  - advance: 1
  - advance: 1
  - advance: 1
  - expect: {log: [falls]}
