graph: bare_fields.yaml
steps:
  - send: {event: pay, values: {amount: 1000, bonus: 10, time: 50, at: [0, 20]}}
  - send: {event: pay, values: {amount: -1}}
  - advance: 1
  - expect: {variables: {total: 1133}}
