graph: reuse.yaml
steps:
  - advance: 1
  - expect: {log: [hello, ho!, hello], states: [Main/Resting]}
  - set: {width: 2}
  - tick: 1
  - send: leave
  - advance: 5
  - expect: {log: [hello, hello], waiting: []}
