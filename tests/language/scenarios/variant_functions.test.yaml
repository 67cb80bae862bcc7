functions: master_smith.yaml
steps:
  - expect: {variables: {hp: 5, gold: 7}}
  - call: {function: damage, inputs: [0.5]}
  - expect: {result: 1.5}
  - call: {function: worth, inputs: [[]]}
  - expect: {result: 0}
  - reload: smith.yaml
  - call: {function: damage, inputs: [0.5]}
  - expect: {result: 0.75, variables: {hp: 5}}
