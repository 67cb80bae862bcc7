# Whenever this transition is valid, so is one that ranks above it in the same list. Narrow the
# other's `when`, or raise this one's `priority`.
# expect: 11:9 always wins
system: state_machine
variables: {hp: 10}
events: {hit: {}}
states:
  Idle:
    transitions:
      - {to: Hurt, event: hit}
      - {to: Dead, event: hit, when: hp <= 0}
  Hurt: {}
  Dead: {}
