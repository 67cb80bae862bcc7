# `event.name` is read in a transition that has an `event`, and `__stateTime` within a state. To use
# one elsewhere, assign it to a variable. A `WaitEvent`'s `when` can't read that node's outputs.
# expect: 9:29 only be read in a transition that has an 'event'
system: state_machine
variables: {hp: 10}
events:
  hit: {amount: int}
states:
  Hurt: {enter: hp -= event.amount}
