use: haggle.yaml
inputs: {Offer: -1}
steps:
  - expect: {trigger: Insulted, outputs: {Result: -2}}
  - set: {Offer: 1}
  - start
  - expect: {trigger: Failed, events: []}
  - stop
  - set: {Offer: 5}
  - start
  - expect: {trigger: Done, outputs: {Result: 10}, events: deal}
