graph: event_patterns.yaml
steps:
  - send: {event: hit.critical, values: {amount: 2, bonus: 5}}
  - send: {event: hit.glancing, values: {amount: 1}}
  - expect: {log: [hit 2, hit 1]}
  - send: key.up
  - send: key.down
  - send: jump
  - expect: {log: [input, input, input]}
  - send: hitch
  - send: keyboard
  - expect: {log: [other, other]}
