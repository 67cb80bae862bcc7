# The layers in a parallel layer are entered again, and the parallel layer itself is not.
system: state_machine
variables: {rounds: 0, inner: 0.0, outer: 0.0}
layers:
  both:
    tick: outer = float(__stateTime)
    layers:
      left:
        enter: rounds += 1
        tick: inner = float(__stateTime)
        transitions: [{to: both/left, after: 2}]
      right: {}
