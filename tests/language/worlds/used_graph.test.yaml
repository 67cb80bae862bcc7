use: level.yaml
steps:
  - expect: {trigger: Done, log: [wakes with 5, 1 down]}
  - start
  - expect: {trigger: Done, shared: {kills: 2}}
