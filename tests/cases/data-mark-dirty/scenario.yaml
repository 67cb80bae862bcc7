steps:
  - mark_dirty: boosted
  - save: pending
  - load: pending
  - tick: 2
  - mark_dirty: lower
  - mark_dirty: lower
  - tick: 1
  - mark_dirty: spare
  - tick: 1
