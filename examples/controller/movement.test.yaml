graph: controller.yaml
dt: 0.02
steps:
  - set: {move_input: [0.1, 0]}
  - tick: 1
  - expect: {states: [Movement/Ground/Idle, Action/Ready, Rotation/Steered]}
  - set: {move_input: [1, 0]}
  - tick: 1
  - expect: {states: [Movement/Ground/Run, Action/Ready, Rotation/Steered]}

  # A jump 0.1 seconds after the ledge counts.
  - set: {grounded: false, velocity: [5, -1, 0]}
  - tick: 6
  - expect: {states: [Movement/Air/Coyote, Action/Ready, Rotation/Steered]}
  - save: off_the_ledge
  - send: jump
  - expect:
      states: [Movement/Air/Jump, Action/Ready, Rotation/Steered]
      calls: [{type: Animate, inputs: {Clip: jump}}, {inputs: {Impulse: [0, 7, 0]}}]
  - set: {velocity: [5, -0.1, 0]}
  - tick: 1
  - expect: {states: [Movement/Air/Fall, Action/Ready, Rotation/Steered]}

  # One tick later it doesn't.
  - load: off_the_ledge
  - tick: 1
  - send: jump
  - expect: {states: [Movement/Air/Fall, Action/Ready, Rotation/Steered]}

  # But the press is kept, and is taken on landing.
  - set: {grounded: true, velocity: [5, 0, 0]}
  - tick: 1
  - expect: {states: [Movement/Air/Jump, Action/Ready, Rotation/Steered]}
  - set: {velocity: [5, 0, 0]}
  - tick: 2
  - set: {move_input: [0, 0]}
  - tick: 1
  - expect: {states: [Movement/Ground/Idle, Action/Ready, Rotation/Steered]}
