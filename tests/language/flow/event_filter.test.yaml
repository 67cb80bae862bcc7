graph: event_filter.yaml
steps:
  - send: {event: hit, values: {amount: 5}}
  - expect: {waiting: []}
  - send: {event: hit, values: {amount: 50}}
  - send: {event: hit, values: {amount: 1}}
  - send: {event: hit, values: {amount: 20}}
  - advance: 0.25
  - advance: 0.75
  - expect: {log: [Reeling from 50], variables: {frames: 1}}
