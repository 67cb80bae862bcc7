steps:
  - show
  - set: {height: 4}
  - evaluate
  - show
  - set: {depth: 11}
  - evaluate
