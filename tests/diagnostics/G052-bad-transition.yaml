# A transition has a `to` or a `do`, and stays within its top-level layer. To move another layer,
# send an event that it takes.
# expect: 8:33 can't leave the layer 'Move'
system: state_machine
layers:
  Move:
    states:
      Idle: {transitions: [{to: Action/Swing, after: 1}]}
  Action:
    states: {Ready: {}, Swing: {}}
