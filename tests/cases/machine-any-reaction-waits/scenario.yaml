dt: 0.25
steps:
  - send: hit
  - send: leave
  - tick: 2
