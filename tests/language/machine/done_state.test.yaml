graph: done_state.yaml
steps:
  - send: left
  - expect: {log: half, events: [done.state.Left]}
  - send: right   # Nothing listens for Right.
  - expect: {states: Main/Rest, events: [done.state.Work]}
