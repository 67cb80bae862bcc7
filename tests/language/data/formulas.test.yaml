graph: formulas.json
steps:
  - expect: {variables: {hp: 20, word: most, level: low}}
