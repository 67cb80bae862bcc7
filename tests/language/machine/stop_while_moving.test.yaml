graph: stop_while_moving.yaml
steps:
  - send: go
  - expect: {log: [First exits, Entered exits, Second exits], status: finished, states: []}
  - set: {doomed: true}
  - start
  - send: go
  - expect: {log: [First exits], status: finished, states: []}
