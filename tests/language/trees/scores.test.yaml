graph: scores.yaml
steps:
  - expect: {waiting: [sleep]}
  # A case that turns up only interrupts if it ranks higher, and a tie goes as written.
  - set: {foods: [0.5]}
  - tick: 1
  - expect: {waiting: [sleep]}
  - resume: {node: sleep, trigger: Failed}
  - expect: {waiting: [eat]}
  - set: {foods: []}
  - tick: 1
  - expect: {waiting: [sleep]}
  - set: {foods: [0.9], patient: true}
  - tick: 1
  - expect: {waiting: [sleep]}
  - set: {patient: false}
  - tick: 1
  - expect: {waiting: [eat]}
