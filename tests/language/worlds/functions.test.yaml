functions: tally.yaml
steps:
  - set: {kills: 3}
  - call: {function: score, inputs: [10]}
  - expect: {result: 30}
  - create: {graph: wolf.yaml, as: alpha}
  - call: {function: is_alive, inputs: [alpha]}
  - expect: {result: true}
  - stop: alpha
  - call: {function: is_alive, inputs: [alpha]}
  - expect: {result: false}
