dt: 0.25
steps:
  - tick: 1
  - set: {ready: true}
  - tick: 1
