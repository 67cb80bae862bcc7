functions: armoury.system.yaml
steps:
  - call: {function: worth, inputs: {bag: [{item: rope, count: 2}, {item: sword}]}}
  - expect: {result: 128}
  - call: {function: worth, inputs: [[]]}
  - expect: {result: 2}
  - call: {function: pay, inputs: [4]}
  - expect: {variables: {gold: 6}}
