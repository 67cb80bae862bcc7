graph: wolf.yaml
steps:
  - send: attack
  - expect: {log: [Awoo 3 2], variables: {hp: 9, gold: 1, rest: 3}}
  # A constant is in no save, so another value of it reaches the instance. A default does not.
  - reload: dire_wolf.yaml
  - send: attack
  - expect: {log: [Grr 9 5], variables: {hp: 8, rest: 12}}
