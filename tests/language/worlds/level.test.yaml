graph: level.yaml
steps:
  - expect: {log: [wakes with 5, 1 down], shared: {kills: 1}, instances: {wolf: 0}}
  - at: wolf#1
    expect: {status: finished, variables: {hp: 0, foe: level}}
