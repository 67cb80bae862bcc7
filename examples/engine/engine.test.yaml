graph: engine.yaml
steps:
  - expect: {calls: [starter, no_rumble, rasp, out]}

  - set: {phase: loop}
  - evaluate
  - expect: {calls: [{node: starter, phase: cancel}, pistons, no_rumble, rasp, out]}

  # A real host gives a node the same route for as long as it runs.
  - stubs: {pistons: {Result: 101}, no_rumble: {Result: 102}, rasp: {Result: 103}}
  - mark_dirty: pistons
  - evaluate
  - expect: {calls: [pistons, no_rumble, rasp, out]}

  # Only the nodes that read the variable run, and nothing is cancelled.
  - set: {rpm: 3000}
  - evaluate
  - expect: {calls: [{node: pistons, phase: call, inputs: {Pitch: 2}}, {node: rasp, phase: call}]}
  - set: {indoors: true}
  - evaluate
  - expect: {calls: [{node: wall, inputs: {Route: 103}}, garage, out]}
  - set: {indoors: false}
  - evaluate
  - expect:
      calls:
        - {node: wall, phase: cancel}
        - {node: garage, phase: cancel}
        - {node: out, inputs: {Route: 103}}
  - evaluate
  - expect: {calls: []}

  - set: {phase: finish}
  - evaluate
  - expect: {calls: [{node: pistons, phase: cancel}, shutdown, no_rumble]}
