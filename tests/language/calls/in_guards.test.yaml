graph: in_guards.yaml
steps:
  - set: {threats: [1, 9]}
  - tick: 2
  - expect: {states: [Main/Alert], variables: {alarms: 1}}
  - set: {threats: [1]}
  - tick: 1
  - expect: {states: [Main/Calm]}
