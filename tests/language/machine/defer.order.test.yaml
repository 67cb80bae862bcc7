graph: defer.yaml
steps:
  - send: {event: job, values: {n: 1, what: dig}}
  - send: {event: note, values: {at: [0, 1]}}
  - send: {event: job, values: {n: 2, what: "a\0b"}}
  - send: {event: note, values: {at: [0, 2]}}
  - send: {event: job, values: {n: 3, what: haul}}
  - expect: {log: [job 1 dig]}
  - send: finish
  - expect: {log: [note 1, "job 2 a\0b"], states: Main/Busy/Walking}
  - send: {event: note, values: {at: [0, 3]}}
  - send: finish
  - expect: {log: [note 2, job 3 haul]}
  - send: finish
  - expect: {log: [note 3], states: Main/Idle}
