graph: defer_waiting.yaml
steps:
  - send: {event: order, values: {table: 1}}
  - send: {event: order, values: {table: 3}}
  - send: {event: order, values: {table: 2}}
  - expect: {log: [table 1, table 3]}
