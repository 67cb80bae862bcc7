steps:
  - tick: 1
  - set: {drums: 2}
  - tick: 1
  - set: {singing: false}
  - tick: 1
