graph: random_branch.yaml
steps:
  - expect: {variables: {never: 0, fair: true}}
