graph: named_constants.yaml
steps:
  - expect: {variables: {line: Give me gold now, total: 42}}
