graph: defaults.yaml
steps:
  - expect: {log: ["10 2.5 28 Sir title Bo {power: 2, lasts: 1.5}", 120 -3]}
