graph: consume.yaml
steps:
  - expect: {variables: {count: 3}}
  - send: hit
  - expect: {states: [Main/Alive/Left, Main/Alive/Right], log: [left, right]}
  - send: both   # What only consumes clashes with nothing.
  - expect: {states: Main/Dead, log: [left, right]}
  - send: hit
  - set: {shielded: false}
  - send: hit    # Left now picks its parent's transition.
  - expect: {states: Main/Dead, log: [right]}
