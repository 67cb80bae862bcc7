graph: wolf.yaml
steps:
  - expect: {calls: [{type: Play, inputs: {Clip: sleep}}]}
  # Prey wakes it. With no way there, it growls.
  - set: {sees_prey: true, prey: [9, 0, 0]}
  - tick: 1
  - expect: {calls: [{type: Play, phase: cancel}, {type: MoveTo, inputs: {Target: [9, 0, 0]}}]}
  - resume: {trigger: Failed}
  - expect: {calls: [{type: Play, inputs: {Clip: growl}}]}
  - set: {prey: [1, 0, 0]}
  - resume
  - tick: 1
  - resume
  - expect: {events: [{name: bitten, values: {damage: 3}}]}
  - set: {sees_prey: false, hunger: 0.8}
  - tick: 1
  - expect: {calls: [{type: MoveTo, inputs: {Target: [20, 0, 5]}}]}
  - set: {hp: 9}
  - tick: 1
  - expect: {calls: [{type: MoveTo, phase: cancel}, {type: MoveTo, inputs: {Target: [0, 0, 0]}}]}
