system: state_machine
events: {jump: {}, leave: {}, again: {}}
initial:
  to: [Both/Left/B, Both/Right/D]
  do: {type: Log, Message: first}
states:
  Out:
    transitions:
      - {event: jump, to: [Both/Left/A, Both/Right/D]}
      - {event: again, to: Both}
  Both:
    enter: {type: Log, Message: "both {in_state(Both/Left)}"}
    transitions: [{event: leave, to: Out}]
    layers:
      Left:
        initial: {to: B, do: {type: Log, Message: default}}
        enter: {type: Log, Message: "left {in_state(Left)} {in_state(Right)}"}
        states: {A: {}, B: {}}
      Right:
        states: {C: {}, D: {}}
