graph: edited.yaml
steps:
  - send: {event: hit, values: {amount: 1}}
  - send: {event: say, values: {line: a}}
  - send: {event: say, values: {line: b}}
  - reload: edited.second.yaml
  - send: {event: hit, values: {amount: 2}}
  - advance: 1
  - expect: {log: ["1", "2"]}
  - reload: edited.third.yaml
  - send: {event: hit, values: {amount: 3}}
  - advance: 20
  - expect: {log: ["1", "2", "3", "3", a, b]}
