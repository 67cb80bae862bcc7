# Guards are never latched, so an `after` that draws does so on every tick, and soon draws a low
# number. Draw once, in the state's `enter`.
# expect: 6:42 draws a new number at every test
system: state_machine
states:
  Idle: {transitions: [{to: Look, after: "random_float(1, 5)"}]}
  Look: {}
