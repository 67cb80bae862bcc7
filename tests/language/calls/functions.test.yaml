graph: functions.yaml
steps:
  - expect: {log: [20 4 8, 8 -1 -2 5], variables: {hp: 100, healed: 45, log: [1, 2]}}
