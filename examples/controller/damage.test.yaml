graph: controller.yaml
dt: 0.02
steps:
  # A scratch interrupts nothing.
  - send: attack
  - send: {event: hurt, values: {damage: 5}}
  - expect: {states: [Movement/Ground/Idle, Action/Combo/Slash, Rotation/Steered]}

  # A heavy blow cancels the strike, and a second one starts the stun again.
  - send: {event: hurt, values: {damage: 20}}
  - tick: 20
  - send: {event: hurt, values: {damage: 20}}
  - set: {move_input: [1, 0]}
  - tick: 29
  - expect:
      states: [Movement/Ground/Idle, Action/Stunned, Rotation/Steered]
      variables: {health: 55}
      events: []
  - tick: 2
  - expect: {states: [Movement/Ground/Run, Action/Ready, Rotation/Steered]}

  - send: {event: hurt, values: {damage: 80}}
  - expect: {calls: [{type: PlayAnimation, inputs: {Clip: die}}], variables: {health: 0}}
  - send: {event: hurt, values: {damage: 20}}
  - send: jump
  - send: attack
  - tick: 50
  - expect: {states: [Movement/Ground/Idle, Action/Dead, Rotation/Steered]}
