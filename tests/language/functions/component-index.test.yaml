graph: component-index.yaml
steps:
  - tick: 1
  - expect: {variables: {read: 3}, status: running}
  - set: {axis: -1}
  - tick: 1
  - expect: {status: faulted}
