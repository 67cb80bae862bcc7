graph: assignments.yaml
steps:
  - expect:
      variables: {hp: 7, spot: [7, 7, 1], route: [[1, 2], [2, 4]]}
      log:
        - "Before: ''"
        - <A name that is far longer than the default of sixty-four bytes allows>
  - send: grow
  - expect: {status: faulted}
