# A Stop in the middle of a transition exits each entered state once, and none that was not entered.
system: state_machine
variables: {doomed: false}
events: {go: {}}
states:
  First:
    exit: [{type: Log, Message: First exits}, {type: Stop, when: doomed}]
    transitions: [{to: Second, event: go}]
  Second:
    exit: {type: Log, Message: Second exits}
    layers:
      Entered:
        enter: {type: Stop}
        exit: {type: Log, Message: Entered exits}
        states: {A: {}}
      Skipped:
        exit: {type: Log, Message: Skipped exits}
        states: {B: {}}
