graph: defer.yaml
steps:
  - send: job
  # A reaction takes it.
  - send: {event: job, values: {n: -1}}
  - send: finish
  - expect: {log: ["job 0 ", urgent], states: Main/Idle}
  # Away neither takes nor defers it.
  - send: job
  - send: job
  - send: quit
  - send: finish
  - expect: {log: ["job 0 "], states: Main/Idle}
  # Stopping forgets it.
  - send: job
  - send: job
  - stop
  - start
  - send: job
  - send: finish
  - expect: {log: ["job 0 ", "job 0 "], states: Main/Idle}
