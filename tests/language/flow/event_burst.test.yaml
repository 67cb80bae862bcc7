graph: event_burst.yaml
steps:
  - send: boom
  - expect: {variables: {hits: 20}}
