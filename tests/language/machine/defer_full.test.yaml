graph: defer_full.yaml
steps:
  - send: {event: add, values: {n: 1}}
  - send: {event: add, values: {n: 2}}
  - send: {event: add, values: {n: 3}}
  - expect: {status: running}
  - send: {event: add, values: {n: 4}}
  - expect: {status: faulted}
  - recover
  - send: open
  - expect: {status: running, variables: {share: 4, total: 36}}
