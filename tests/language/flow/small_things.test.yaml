graph: small_things.yaml
steps:
  - send: {event: key, values: {code: 3}}
  - send: resume
  - send: ask
  - expect: {log: ["false"], waiting: [typed]}
  - send: {event: key, values: {code: 9}}
  - send: ask
  - advance: 1
  - send: pause
  - send: ask
  - advance: 5
  - send: resume
  - advance: 1
  - expect: {log: ["true", "false", boom 9 false]}
  - send: deal
  - expect: {log: []}
