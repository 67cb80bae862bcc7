graph: old.yaml
steps:
  - send: {event: job, values: {n: 1}}
  - reload: new.yaml
  - send: {event: job, values: {n: 2}}
  - expect: {log: [job 1, job 2]}
