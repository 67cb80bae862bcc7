graph: event_defaults.yaml
steps:
  - send: hit
  - send: {event: hit, values: {by: Mara}}
  - send: {event: hit, values: {amount: 0}}
  - expect: {log: ["7 nobody [0, 0, 0, 1]", "7 Mara [0, 0, 0, 1]", "0 nobody [0, 0, 0, 1]"]}
  - send: echo
  - reload: event_defaults.edited.yaml
  - advance: 1
  - expect: {log: ["2 0.5"]}
