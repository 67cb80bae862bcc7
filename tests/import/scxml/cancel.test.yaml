graph: cancel.scxml
steps:
  - send: arm
  - send: arm
  - send: disarm   # It cancels every pending event with that id.
  - advance: 2
  - expect: {events: []}
  - send: arm
  - send: change
  - send: arm
  - advance: 2
  - expect: {events: [buzz, ring]}
