# An event whose steps fault is used up, and the others are offered after the recovery.
graph: defer_full.yaml
steps:
  - send: {event: add, values: {n: 0}}
  - send: {event: add, values: {n: 2}}
  - send: open
  - expect: {status: faulted}
  - recover
  - tick: 1
  - expect: {status: running, variables: {share: 6, total: 12}}
