# A port departs from the names that all nodes share: `Output`, `Result`, `Progress`, `Start` and
# `Done`. Rename it, so that authors can guess it.
# expect: 7:37 is named 'Result'
system:
  extends: flow
  nodes:
    Health: {kind: query, outputs: {Value: int}}
nodes: {}
