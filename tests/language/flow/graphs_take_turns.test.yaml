graph: graphs_take_turns.yaml
dt: 0.5
steps:
  - start: first
  - tick: 4
  - expect: {log: []}
  - tick: 1
  - expect: {log: ["0.5"]}
  - tick: 4
  - expect: {log: []}
  - tick: 1
  - expect: {log: [outer], waiting: []}
