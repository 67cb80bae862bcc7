system: state_machine
variables: {entries: 0}
events: {inner: {}, outer: {}, itself: {}}
states:
  Parent:
    enter: entries += 1
    transitions:
      - {event: inner, to: B, internal: true}
      - {event: outer, to: A}
      - {event: itself, to: Parent, internal: true}
    states: {A: {}, B: {}}
