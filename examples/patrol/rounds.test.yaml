graph: patrol.yaml
dt: 0.5
steps:
  - expect: {calls: [{type: MoveTo, inputs: {Target: [0, 0, 0]}}], states: [Main/Patrol/Walk]}
  - resume
  - expect: {states: [Main/Patrol/Rest]}
  - tick: 4
  - expect: {calls: [{type: MoveTo, inputs: {Target: [10, 0, 0]}}]}
  - resume: {node: walk, trigger: Blocked}
  - tick: 4
  - expect:
      log: [Waypoint 1 is blocked.]
      calls: [{type: MoveTo, inputs: {Target: [10, 0, 10]}}]
  - resume
  - expect: {variables: {next: 0}}
