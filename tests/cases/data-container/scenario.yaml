steps:
  - start: menu
  - mark_dirty: volume
  - tick: 1
  - start: battle
  - set: {volume: 2}
  - tick: 1
  - mark_dirty: volume
  - tick: 2
