graph: stepper.yaml
steps:
  - send: step
  - send: step
  - send: step
  - send: step
  - send: rewind
  - send: step
  - send: step
  - expect: {variables: {bounce: 123212, held: 133313, picky: 123222}}
