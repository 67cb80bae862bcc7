steps:
  - show
  - evaluate
  - show
  - set: {seen: false}
  - evaluate
  - evaluate
