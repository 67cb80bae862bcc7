graph: in_copies.yaml
steps:
  # Each copy makes a call once.
  - send: pay
  - send: pay
  - expect: {variables: {calls: 2, total: 3}}
  # A Stepper that remembered its last case from the start before would never repeat it.
  - send: deal
  - expect: {log: ["true"]}
