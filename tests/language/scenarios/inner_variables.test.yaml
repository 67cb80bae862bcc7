graph: courier.yaml
variables: {second/trips: 20}
steps:
  - expect: {variables: {first/trips: 1, first/Place: inn, second/trips: 20}}
  - set: {first/Fee: 8}
  - resume
  - resume
  - expect: {variables: {gold: 59, trips: 30}}
