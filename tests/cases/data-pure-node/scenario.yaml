stubs: {PathLength: {Result: 10, Turns: 2}}
steps:
  - show
  - set: {speed: 4}
  - evaluate
  - show
  - stubs: {PathLength: {Result: 20, Turns: 0}}
  - set: {goal: 2}
  - evaluate
  - show
  - set: {hunting: false}
  - evaluate
  - show
  - set: {hunting: true}
  - evaluate
