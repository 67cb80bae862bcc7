graph: defer_layers.yaml
steps:
  - send: key.a
  - send: key.a
  - send: key.b
  # Both of the first two are passed over, and then the transition that `key.b` leads to takes one.
  - send: listen
  - expect: {log: [b, a], states: [Gate/Shut, Hand/Deaf]}
  - send: listen
  - send: key.b
  - expect: {log: [b, a]}
  - send: listen
  - send: key.b
  - expect: {log: [b], states: [Gate/Shut, Hand/WantsA]}
