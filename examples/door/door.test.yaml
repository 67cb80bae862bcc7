graph: door.yaml
dt: 1/60
steps:
  - send: interact
  - expect: {log: [The door is locked.]}
  - set: {has_key: true}
  - send: interact
  - tick: 30
  - expect: {variables: {angle: 90}, log: [Open at 90 degrees.]}
  - tick: 180
  - expect: {variables: {angle: 0}, log: [The door shuts.], waiting: []}
