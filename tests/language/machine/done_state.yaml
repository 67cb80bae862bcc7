system: state_machine
events: {left: {}, right: {}}
states:
  Work:
    transitions:
      - {event: done.state.Work, to: Rest}
      - {event: done.state.Left, do: {type: Log, Message: half}}
    layers:
      Left:
        states: {Busy: {transitions: [{event: left, to: End}]}, End: {final: true}}
      Right:
        states: {Busy: {transitions: [{event: right, to: End}]}, End: {final: true}}
  Rest: {}
