# The parent's `defer` holds through a move between its children.
graph: defer.yaml
steps:
  - send: job
  - send: {event: note, values: {at: [0, 1]}}
  - advance: 0.5
  - expect: {log: ["job 0 "], states: Main/Busy/Working}
  - advance: 0.5
  - expect: {log: [note 1, later]}
