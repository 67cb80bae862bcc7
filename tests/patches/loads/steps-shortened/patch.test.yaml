graph: old.yaml
steps:
  - advance: 1.5
  - expect: {log: [hi, 5 0]}
  - reload: new.yaml
  - advance: 0.5
  - expect: {log: [5 1]}
  - advance: 1
  - reload: old.yaml
  - advance: 1
  - expect: {log: [6 0, 6 1]}
