# The `after` of an `any` counts again when a transition enters the layers in its layer again.
graph: any_of_layers.yaml
steps:
  - advance: 3
  - send: again
  - advance: 1
  - send: rest
  - expect: {states: [Body/Legs/Stand, Body/Arms/Wave]}
  - advance: 1
  - send: rest
  - expect: {states: [Body/Legs/Sit, Body/Arms/Wave]}
