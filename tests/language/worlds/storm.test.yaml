graph: rally.yaml
message_budget: 10
steps:
  - send: serve
  # The new instance's start is one of the ten deliveries.
  - expect: {errors: storm, shared: {strokes: 9}}
  - tick: 2
  - expect: {errors: [], shared: {strokes: 25}, instances: {rally: 2}}
