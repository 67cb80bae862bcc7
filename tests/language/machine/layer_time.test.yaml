graph: layer_time.yaml
steps:
  - advance: 2
  - advance: 1
  - expect: {variables: {rounds: 2, inner: 1, outer: 3}}
