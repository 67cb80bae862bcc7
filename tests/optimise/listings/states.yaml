# A flat layer is one jump table, and a transition goes straight to its target's tick.
system: state_machine
variables: {speed: 0.0, stamina: 3.0}
states:
  Idle: {tick: stamina += dt, transitions: [{to: Run, when: speed > 0.1 and stamina >= 1}]}
  Run: {tick: stamina -= dt, transitions: [{to: Rest, when: stamina <= 0}]}
  Rest: {transitions: [{to: Idle, after: 2}]}
