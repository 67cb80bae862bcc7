steps:
  - show
  - set: {players: 2}
  - evaluate
  - show
  - set: {players: 0, forced: true}
  - evaluate
