graph: short_steps.yaml
steps:
  - send: {event: choose, values: {n: 9}}
  - send: {event: choose, values: {n: 0}}
  - send: {event: choose, values: {n: -1}}
  - expect: {log: [positive, first, big, zero]}
  - send: walk
  - expect: {log: [piece 0, piece 1, piece 0, wolf 3, a..b, c, "0: 7", "1: 8", "100"]}
  - send: drip
  - advance: 1
  - expect: {variables: {total: 1}, waiting: [pause]}
  - advance: 1
  - expect: {log: [full]}
  - send: {event: count, values: {n: 4}}
  - expect: {variables: {total: 10}}
  - send: fan
  - advance: 1
  - expect: {log: [after 1]}
  - advance: 1
  - expect: {log: [after 2]}
