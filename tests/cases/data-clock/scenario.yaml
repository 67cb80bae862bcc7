dt: 0.25
steps:
  - tick: 2
  - show
  - evaluate
