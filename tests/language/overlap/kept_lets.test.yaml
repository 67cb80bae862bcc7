graph: kept_lets.yaml
steps:
  - send: {event: ignored, values: {n: 1}}
  - send: {event: ignored, values: {n: 2}}
  - advance: 1
  - expect: {log: [ignore 1]}
  - send: {event: restarted, values: {n: 1}}
  - advance: 0.5
  - send: {event: restarted, values: {n: 2}}
  - send: {event: restarted, values: {n: 0}}
  - advance: 0.5
  - expect: {log: []}
  - advance: 0.5
  - expect: {log: [inner, restart 2]}
