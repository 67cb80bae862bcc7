graph: internal.yaml
steps:
  - send: inner
  - expect: {states: Main/Parent/B, variables: {entries: 1}}
  - send: outer
  - expect: {states: Main/Parent/A, variables: {entries: 2}}
  - send: itself   # The target is not inside the source.
  - expect: {variables: {entries: 3}}
