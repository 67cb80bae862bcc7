extends: flow
include: shared.yaml
variables:
  load: 0.0
  queen: {type: instance}
events:
  poke: {}
  # Its fields are all plain, so it takes the short way. `odd` is often NaN.
  dance: {from: instance, toward: vec3, odd: double, steps: int}
  # These must be converted.
  report: {find: Find, route: list<float>}
