steps:
  - set: {low: 10}
  - evaluate
  - show
  - set: {round: 2}
  - evaluate
  - show
  - set: {low: 20}
  - mark_dirty: roll
  - evaluate
