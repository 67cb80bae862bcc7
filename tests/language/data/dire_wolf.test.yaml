graph: dire_wolf.yaml
steps:
  - expect: {variables: {hp: 40, gold: 1}}
