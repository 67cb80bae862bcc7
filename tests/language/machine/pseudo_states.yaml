system: state_machine
events: {deep: {}, shallow: {}, regions: {}, next: {}, leave: {}}
states:
  Out:
    transitions:
      - {event: deep, to: In/Deep}
      - {event: shallow, to: In/Shallow}
      - {event: regions, to: Pair/Last}
  In:
    transitions: [{event: leave, to: Out}, {event: deep, to: Deep, internal: true}]
    states:
      Deep: {history: deep, to: B/X, do: {type: Log, Message: first time}}
      Shallow: {history: shallow, to: A}
      A: {}
      B:
        states:
          X: {transitions: [{event: next, to: Y}]}
          Y: {final: true}
  Pair:
    transitions: [{event: leave, to: Out}]
    layers:
      Last: {history: shallow, to: Left/Q}
      Left: {states: {P: {}, Q: {}}}
      Right: {}
