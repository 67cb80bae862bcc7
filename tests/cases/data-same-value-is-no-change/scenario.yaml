steps:
  - set: {coins: 19}
  - tick: 1
  - set: {lit: true}
  - tick: 1
  - set: {coins: 20}
  - save: dirty
  - load: dirty
  - tick: 2
