graph: controller.yaml
dt: 0.02
stubs: {EnemyWithin: {Result: true}}
steps:
  - send: attack
  - tick: 5
  - expect:
      states: [Movement/Ground/Idle, Action/Combo/Slash, Rotation/LockedOn]
      events: [{name: strike, values: {damage: 10}}]

  # A press before the combo's window opens is buffered until it does.
  - send: attack
  - tick: 7
  - expect: {states: [Movement/Ground/Idle, Action/Combo/Slash, Rotation/LockedOn]}
  - tick: 1
  - expect: {states: [Movement/Ground/Idle, Action/Combo/Backhand, Rotation/LockedOn]}
  - save: second_blow
  - tick: 15
  - send: attack
  - tick: 40
  - expect:
      states: [Movement/Ground/Idle, Action/Ready, Rotation/Steered]
      events: [{name: strike, values: {damage: 15}}, {name: strike, values: {damage: 30}}]

  # A press that is too early runs out, and the combo ends.
  - load: second_blow
  - send: attack
  - tick: 25
  - expect:
      states: [Movement/Ground/Idle, Action/Ready, Rotation/Steered]
      events: [{name: strike, values: {damage: 15}}]

  # With no enemy near there is nothing to face.
  - stubs: {EnemyWithin: {Result: false}}
  - send: attack
  - tick: 24
  - expect: {states: [Movement/Ground/Idle, Action/Combo/Slash, Rotation/Steered]}
  - tick: 1
  - expect: {states: [Movement/Ground/Idle, Action/Ready, Rotation/Steered]}
