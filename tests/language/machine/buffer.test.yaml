graph: buffer.yaml
dt: 0.25
steps:
  - send: {event: punch, values: {force: 1}}
  - send: {event: punch, values: {force: 2}}
  - tick: 1
  - set: {ready: true}
  - tick: 3
  - expect: {variables: {power: 2}}
  - set: {ready: false}
  - send: {event: punch, values: {force: 3}}
  - tick: 2
  - set: {ready: true}
  - tick: 1
  - expect: {variables: {power: 2}}
