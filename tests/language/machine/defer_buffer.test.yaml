graph: defer_buffer.yaml
dt: 0.25
steps:
  - send: {event: hit, values: {n: 1}}
  - send: next
  - tick: 8
  - send: {event: hit, values: {n: 2}}
  - send: {event: hit, values: {n: 3}}
  - send: next
  - tick: 2
  - expect: {variables: {sum: 123}}
