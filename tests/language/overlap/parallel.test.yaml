graph: parallel.yaml
steps:
  - send: {event: poison, values: {damage: 1}}
  - advance: 1.5
  - send: {event: poison, values: {damage: 10}}
  - advance: 1
  - expect: {variables: {hp: 88}}
  # The third cancels the first, which had one dose left.
  - send: {event: poison, values: {damage: 20}}
  - advance: 3
  - expect: {variables: {hp: 8}, log: [10 20 2, 20 40 2]}
  # The first copy times out, and its place is taken by the youngest.
  - send: {event: burn, values: {damage: 1}}
  - send: {event: burn, values: {damage: 7}}
  - advance: 1
  - send: {event: burn, values: {damage: 5}}
  - expect: {log: [first, fresh, fresh, fresh]}
  - send: cure
  - expect: {log: [cured 7, cured 5]}
  - send: {event: burn, values: {damage: 1}}
  - send: {event: burn, values: {damage: 1}}
  - send: {event: burn, values: {damage: 1}}
  - expect: {status: running}
  - send: {event: burn, values: {damage: 1}}
  - expect: {status: faulted}
