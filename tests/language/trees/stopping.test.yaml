graph: stopping.yaml
steps:
  - send: at_once
  - advance: 1
  - advance: 1
  - expect: {log: [dies, falls]}
  - send: after_a_wait
  - advance: 1
  - advance: 1
  - advance: 1
  - advance: 1
  - expect: {log: [falls]}
  # A Selector whose case has not waited is still running, so a Stop from further out spares it.
  - send: {event: outer, values: {pause: false}}
  - expect: {log: [dies, falls]}
  - advance: 1
  - expect: {log: [dies, falls]}
  # Between two choices it waits, and so it does once its case has.
  - send: halt
  - advance: 1
  - expect: {log: []}
  - send: {event: outer, values: {pause: true}}
  - advance: 1
  - expect: {log: [dies, falls]}
  - advance: 1
  - advance: 1
  - expect: {log: []}
  - send: brief
  - send: brief
  - expect: {log: [falls, falls]}
