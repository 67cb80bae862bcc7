graph: old.yaml
steps:
  - send: {event: job, values: {n: 1}}
  - send: note
  - send: {event: job, values: {n: 2}}
  - reload: new.yaml
  - send: {event: task, values: {size: 3, pay: 9}}
  - send: open
  - expect: {log: [task 1 for 7, note blank, task 2 for 7, task 3 for 9]}
