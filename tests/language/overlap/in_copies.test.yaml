graph: in_copies.yaml
stubs: {Price: {Result: 4}}
steps:
  # Each copy makes a call once.
  - send: pay
  - send: pay
  - expect: {variables: {calls: 2, total: 3}}
  # A Stepper that remembered its last case from the start before would never repeat it.
  - send: deal
  - expect: {log: ["true"]}
  # A loop's body may call the host.
  - send: shop
  - send: shop
  - advance: 1
  - expect: {log: ["8", "8"]}
  # What is in a queue starts afresh with the copy around it.
  - send: knock
  - send: knock
  - expect: {log: [knock, knock]}
  # So does a `let` that a trigger skips.
  - send: {event: peek, values: {skips: false}}
  - send: {event: peek, values: {skips: true}}
  - expect: {log: ["7", "0"]}
