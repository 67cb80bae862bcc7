graph: failure.yaml
steps:
  - send: nested
  - advance: 1
  - expect: {log: [none left], waiting: []}
  - send: errand
  - resume: {node: trip/walk, trigger: Failed}
  - expect: {log: [stayed, over]}
  - send: errand
  - resume: trip/walk
  - expect: {log: [over]}
  - set: {lost: true}
  - send: errand
  - resume: trip/walk
  - expect: {log: [gave up, over]}
  - send: bare
  - resume: {node: forgiven, trigger: Failed}
  - resume: {node: forgiven, trigger: Failed}
  - resume: {node: strict, trigger: Failed}
  - expect: {log: [], waiting: []}
