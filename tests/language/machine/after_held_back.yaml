system: state_machine
variables: {ready: false, age: 0.0}
events: {go: {}}
states:
  Waiting:
    transitions:
      - {after: 0.25, when: ready, to: Going}
      - {after: 0.25, event: go, to: Going}
  Going:
    tick: age = float(__stateTime)
    transitions: [{event: go, to: Waiting}]
