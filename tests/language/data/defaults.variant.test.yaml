graph: defaults.variant.yaml
steps:
  - expect: {variables: {hp: 20, half: 58, gold: 58}}
