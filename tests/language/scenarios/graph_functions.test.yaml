functions: smith.yaml
stubs: {Hp: [{when: {Who: 7}, Result: 1}, {Result: 9}]}
steps:
  # The graph's own nodes have not run.
  - expect: {variables: {hp: 50, gold: 100}, log: [], waiting: []}
  - call: {function: damage, inputs: [10, 1]}
  - expect: {result: 14}
  - call: {function: damage, inputs: {attack: 2}}
  - expect: {result: 3}
  - call: {function: heal, inputs: [70]}
  - expect: {result: true, variables: {hp: 100}, log: healed}
  - call: {function: heal, inputs: [1]}
  - expect: {result: false}
  - set: {hp: 1}
  - call: rest
  - expect: {variables: {hp: 100}}
  - call: {function: forge, inputs: [rope]}
  - expect: {result: {item: rope, count: 2}, variables: {gold: 97}}
  - call: {function: greet, inputs: [Mara]}
  - expect: {result: "Hail, Mara"}
  - call: {function: total, inputs: [{wolf: 2, orc: 3}]}
  - expect: {result: 5}
  - call: {function: weakest, inputs: [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]]}
  - expect: {result: [7, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17]}
  - call: {function: worth, inputs: [[{item: sword}]]}
  - expect: {result: 122}
  - call: {function: share, inputs: [0]}
  - expect: {status: faulted}
