graph: read_once.yaml
stubs:
  Hp: [{when: {Who: 1}, Result: 10}, {Result: 3}]
steps:
  # A sort computes its list once, so the keys belong to the items even if the list is drawn.
  - expect: {variables: {sorted: 20}}
  # Each call of a small function keeps its own answer from the host.
  - expect: {variables: {lead: 7}}
