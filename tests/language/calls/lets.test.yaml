graph: lets.yaml
steps:
  - send: {event: go, values: {amount: 5}}
  - advance: 1
  - expect: {variables: {total: 10}}
  - advance: 1
  - expect: {variables: {total: 21}, log: [10 abb]}
