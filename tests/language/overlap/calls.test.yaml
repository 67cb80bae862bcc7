graph: calls.yaml
steps:
  - send: {event: hit, values: {amount: 8}}
  - send: {event: hit, values: {amount: -2}}
  - advance: 1
  - expect: {log: ["4", "0"], variables: {total: 2}}
