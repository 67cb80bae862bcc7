graph: after_held_back.yaml
dt: 1
steps:
  # An event sets its own moment.
  - tick: 1
  - send: go
  - tick: 1
  - expect: {variables: {age: 1}}
  # It was due in an earlier tick, so there is nothing to make up.
  - send: go
  - tick: 1
  - set: {ready: true}
  - tick: 1
  - expect: {states: Main/Going, variables: {age: 0}}
  # It was due in this tick.
  - send: go
  - tick: 1
  - expect: {states: Main/Going, variables: {age: 0.75}}
