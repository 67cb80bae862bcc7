graph: updates.yaml
steps:
  - expect: {variables: {row: [7, 7, 2, 2], other: [7, 2, 2], word: abab}}
  - send: grow
  - expect: {status: faulted, variables: {row: [7, 7, 2, 2]}}
