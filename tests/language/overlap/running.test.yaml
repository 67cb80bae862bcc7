graph: running.yaml
steps:
  # `oldest` doesn't cancel steps that are running, however deep in the copy they are.
  - send: overtake
  - advance: 1.5
  - expect: {log: [begun, ended], waiting: []}
  # Stopping a node around a queue drops the starts that wait, while the running one goes on.
  - send: give_up
  - advance: 5
  - expect: {log: [job 0], waiting: []}
  # A Spawn is busy while its steps run, also if they are those of a node that has an id.
  - send: again
  - advance: 1.5
  - expect: {log: [not restarted], waiting: []}
