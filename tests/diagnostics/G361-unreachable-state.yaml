# The state is not initial, and no transition leads to it from a state that can be active. Add one,
# or remove the state.
# expect: 7:3 state 'Main/Alert' is never entered
system: state_machine
states:
  Idle: {}
  Alert: {transitions: [{to: Idle, after: 5}]}
