steps:
  - set: {stormy: false}
  - evaluate
  - stop
  - show
  - start
