graph: priorities.yaml
steps:
  - expect: {waiting: [idle]}
  - set: {sees: true}
  - tick: 1
  - expect: {waiting: [chase]}
  - resume: chase
  - expect: {log: [strike], waiting: []}
  - tick: 1
  - set: {hp: 5}
  - tick: 1
  - expect: {waiting: [flee]}
  # A case that has failed is not tried again just because its condition still holds.
  - resume: {node: flee, trigger: Failed}
  - tick: 3
  - expect: {waiting: [chase]}
  - set: {hp: 50}
  - tick: 1
  - set: {hp: 5}
  - tick: 1
  - expect: {waiting: [flee]}
  - set: {hp: 50, sees: false}
  - tick: 1
  - expect: {waiting: [idle]}
