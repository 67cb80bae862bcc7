# The keys of this state don't go together: `history` and `initial` need children, a final state has
# none, and children are either `states` or `layers`.
# expect: 6:19 move it to the parent
system: state_machine
states:
  Menu: {history: shallow}
