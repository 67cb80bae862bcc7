graph: formulas.yaml
steps:
  - expect: {outputs: {called: 80, scaled: 90, swapped: 24}}
