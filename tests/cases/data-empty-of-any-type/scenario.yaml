steps:
  - show
  - set: {known: true, stop: 1}
  - evaluate
  - show
  - set: {name: Mara}
  - evaluate
