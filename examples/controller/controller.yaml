# A third-person character who runs, jumps and fights. Its three layers step in the order written.
system:
  id: fighter
  extends: unit_action
  nodes:
    # Two custom conditions. The first needs no code, and the host answers the second.
    IsTilted: {kind: formula, inputs: {Stick: vec2}, outputs: {Result: length(Stick) > 0.2}}
    EnemyWithin: {kind: query, inputs: {Metres: float}, outputs: {Result: bool}}
    ToEnemy: {kind: query, outputs: {Result: vec2}}

variables:
  health: 100
  run_speed: 5.0
  jump_speed: 6.0

events:
  # A press that nothing takes is offered again for a moment.
  jump: {buffer: 0.1}
  attack: {buffer: 0.2}
  hurt: {damage: int}
  strike: {damage: int, doc: Sent to the game when a blow lands.}

nodes:
  free: {type: Expression, Value: in_state(Action/Ready)}
  steering: {type: Expression, Value: free and IsTilted(move_input)}

layers:
  Movement:
    states:
      Ground:
        transitions:
          - {to: Air/Jump, event: jump, when: free}
          - {to: Air/Coyote, when: not grounded, priority: 1}
        states:
          Idle:
            type: Animate
            Clip: idle
            Loop: true
            tick: {type: Move, Direction: [0, 0], Speed: 0, Acceleration: 60}
            transitions: [{to: Run, when: steering}]
          Run:
            type: Animate
            Clip: run
            Loop: true
            tick: {type: Move, Direction: move_input, Speed: run_speed, Acceleration: 40}
            transitions: [{to: Idle, when: not steering}]
      Air:
        tick: {type: Move, when: free, Direction: move_input, Speed: run_speed, Acceleration: 10}
        transitions: [{to: Ground, when: [grounded, velocity.y <= 0], priority: 1}]
        states:
          # Just off a ledge, a jump still counts.
          Coyote:
            transitions:
              - {to: Jump, event: jump, when: free}
              - {to: Fall, after: 0.12}
          Jump:
            type: Animate
            Clip: jump
            enter:
              - {type: ApplyImpulse, Impulse: "vec3(0, jump_speed - velocity.y, 0)"}
              # The host reports the new velocity only on the next frame.
              - velocity.y = jump_speed
            transitions: [{to: Fall, when: velocity.y <= 0}]
          Fall: {type: Animate, Clip: fall, Loop: true}

  Action:
    transitions:
      - {event: hurt, do: "health = max(health - event.damage, 0)"}
    any:
      - {to: Dead, when: health == 0, immediate: true}
      - {to: Stunned, event: hurt, when: [event.damage >= 10, health > 0], reenter: true}
    states:
      Ready:
        transitions: [{to: Combo, event: attack, when: in_state(Movement/Ground)}]
      Combo:
        states:
          Slash:
            type: Animate
            Clip: slash
            enter: [{wait: 0.1}, {type: SendEvent, Event: strike, damage: 10}]
            transitions:
              - {to: Backhand, event: attack, when: __stateTime >= 0.25}
              - {to: Ready, after: 0.5}
          Backhand:
            type: Animate
            Clip: backhand
            enter: [{wait: 0.1}, {type: SendEvent, Event: strike, damage: 15}]
            transitions:
              - {to: Smash, event: attack, when: __stateTime >= 0.25}
              - {to: Ready, after: 0.5}
          Smash:
            type: Animate
            Clip: smash
            enter: [{wait: 0.3}, {type: SendEvent, Event: strike, damage: 30}]
            transitions: [{to: Ready, after: 0.8}]
      Stunned:
        type: Animate
        Clip: stagger
        enter: {type: ApplyImpulse, Impulse: "vec3(-4 * ToEnemy().x, 0, -4 * ToEnemy().y)"}
        transitions: [{to: Ready, after: 0.6}]
      Dead:
        final: true
        enter: {type: PlayAnimation, Clip: die}

  Rotation:
    states:
      Steered:
        tick: {type: Turn, when: steering, Direction: move_input}
        transitions: [{to: LockedOn, when: [in_state(Action/Combo), EnemyWithin(3)]}]
      LockedOn:
        tick: {type: Turn, Direction: ToEnemy(), Speed: 1440}
        transitions: [{to: Steered, when: not in_state(Action/Combo) or not EnemyWithin(3)}]
