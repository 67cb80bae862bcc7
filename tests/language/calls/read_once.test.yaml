# A sort computes its list once, so the keys belong to the items even if the list is drawn.
graph: read_once.yaml
steps:
  - expect: {variables: {sorted: 20}}
