# A layer is done when its final state is active, and `any` never leaves that state. To go on when
# a state has finished, write the transition in that state.
# expect: 5:7 'any' never leaves that
system: state_machine
any: [{to: Idle, done: true}]
states:
  Idle: {transitions: [{to: Wave, after: 1}]}
  Wave: {enter: {type: Wait, Duration: 2}}
