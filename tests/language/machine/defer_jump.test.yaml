graph: defer_jump.yaml
steps:
  - start: loading
  - send: {event: job, values: {n: 1}}
  - send: {event: job, values: {n: 2}}
  - send: {event: job, values: {n: 3}}
  - send: ready
  - expect: {log: [job 2, job 3]}
  - start: loading
  - send: {event: job, values: {n: 4}}
  - start: playing
  - expect: {log: [job 4]}
  # An event is kept before the immediate transitions that follow it are tried.
  - start: loading
  - set: {hurry: true}
  - send: {event: job, values: {n: 5}}
  - expect: {log: [job 5]}
