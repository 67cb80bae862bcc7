# A name is looked up among a state's siblings, then outward, then among its children. For any other
# state, write its path.
# expect: 8:30 did you mean 'Main/Patrol/Look'?
system: state_machine
states:
  Patrol:
    states: {Walk: {}, Look: {}}
  Chase: {transitions: [{to: Look, after: 5}]}
