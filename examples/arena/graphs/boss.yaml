# The Brood Queen, whose phase follows her health.
system: {extends: state_machine, include: [arena.system.yaml]}
uses: {Vitals: vitals.yaml}
creates: {Spit: spit.yaml, Crawler: enemy.yaml, Ring: ring.yaml, Sparks: effect.yaml}
constants: {health: 6000, bite: 20}
variables:
  look: {type: Look, default: boss}
  tint: {type: color, default: "#ff6ad5"}
  radius: 42.0
  side: {type: Side, default: horde}
  seeks: {type: Side, default: heroes}
  hp: health
  max_hp: health
events: {routed: {}}
functions:
  volley:
    inputs: {shots: int, turn: float}
    steps:
      for: i in 0..shots
      do:
        - let way = heading(turn + i * tau / shots)
        - {type: Spit, at: at + way * radius, velocity: way * 170, tint: tint, radius: 7}
  roar:
    inputs: {title: string, colour: color}
    steps:
      - headline = title
      - tint = colour
      - shake = 14
      - {type: Ring, at: at, tint: tint, radius: 320, seconds: 0.9}
states:
  Alive:
    enter: [foes += 1, {type: Vitals}]
    exit: foes -= 1
    transitions:
      - {to: Dead, when: hp <= 0}
      - event: touched
        do: {type: Tell, To: event.other, Event: hit, damage: bite, push: facing * 40}
    states:
      Stalking:
        enter:
          - roar('The Brood Queen stalks', tint)
          - while: true
            do: [{wait: 1.6}, "volley(18, random() * tau)"]
        tick: [facing = toward(player.at), velocity = facing * 70 * pace()]
        transitions: [{to: Brooding, when: hp < max_hp * 0.7}]
      Brooding:
        enter: roar('The Brood Queen calls her young', color(0.6, 0.5, 1))
        tick: ["velocity = clamp_length(-at, 120)", "facing = rotate(facing, dt)"]
        transitions: [{to: Raging, when: hp < max_hp * 0.35}]
        states:
          Hatch:
            enter:
              for: i in 0..16
              do: {type: Crawler, when: foes < 150, at: at + heading(i * tau / 16) * 60, vigour: 2}
            transitions: [{to: Spiral, after: 1}]
          Spiral:
            enter: {for: i in 0..32, do: ["volley(4, i * 0.22)", {wait: 0.16 / pace()}]}
            transitions: [{to: Hatch, done: true}]
      Raging:
        enter: roar('The Brood Queen rages', color(1, 0.25, 0.25))
        states:
          Aim:
            enter: {type: Ring, at: at, tint: tint, radius: 110, seconds: 0.9}
            tick: [facing = toward(player.at), velocity = -facing * 40]
            transitions: [{to: Charge, after: 0.9}]
          Charge:
            enter: velocity = facing * 560 * pace()
            transitions: [{to: Aim, after: 0.8, do: [shake = 8, "volley(24, random() * tau)"]}]
  Dead:
    enter:
      - velocity = vec2(0)
      - {type: Broadcast, Event: routed}
      - for: i in 0..10
        do:
          - shake = 12
          - {type: Sparks, at: at, tint: tint, radius: 80 + i * 25, seconds: 0.8}
          - wait: 0.12
      - {type: Stop}
