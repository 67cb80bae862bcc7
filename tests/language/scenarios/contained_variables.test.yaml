graph: chores.yaml
steps:
  - start: day
  - expect: {variables: {"day:rounds": 1}}
