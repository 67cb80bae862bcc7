# A crawler, which runs at the hero and bites. Its variants also spit or charge.
system: arena.system.yaml
uses: {Vitals: vitals.yaml}
creates: {Spit: spit.yaml, Loot: loot.yaml, Sparks: effect.yaml, Ring: ring.yaml}
constants: {health: 8, speed: 92.0, bite: 8, spits_within: 0.0, charges_within: 0.0, riches: 0.6}
variables:
  look: {type: Look, default: crawler}
  tint: {type: color, default: "#ff5470"}
  radius: 9.0
  side: {type: Side, default: horde}
  seeks: {type: Side, default: heroes}
  vigour: 1.0
  # Each one has a bent of its own, so that a pack fans out.
  veer: {type: float, private: true}
events: {slain: {ablaze: bool}, routed: {}}
nodes:
  begin:
    type: OnStart
    Output:
      - foes += 1
      - max_hp = int(health * vigour)
      - hp = max_hp
      - veer = random_float(-1, 1)
      - hunt.Start
      - {type: Vitals}
      - foes -= 1
      - {type: Broadcast, Event: slain, ablaze: burning}
      - {type: Sparks, at: at, tint: tint, radius: radius * 3.5}
      - {type: Loot, when: random() < riches, at: at, item: coin}
      - if: random() < riches / 50
        then: {type: Loot, at: at, item: "shuffle(filter(i in items, i.slot > 0))[0]"}
      - {type: Stop}
  hunt:
    while: true
    do:
      - facing = toward(player.at)
      - type: Branch
        Cases:
          - Condition: distance(at, player.at) < spits_within
            Output:
              - velocity = vec2(0)
              - wait: 0.6 / pace()
              - {type: Spit, at: at, velocity: toward(player.at) * 190}
              - velocity = rotate(facing, random_float(-2, 2)) * speed * pace()
              - wait: 1.8
          - Condition: distance(at, player.at) < charges_within
            Output:
              - {type: Ring, at: at, tint: tint, radius: 45}
              - velocity = -facing * 25
              - wait: 0.6
              - velocity = facing * speed * 6 * pace()
              - wait: 0.7
              - velocity = vec2(0)
              - wait: 0.8
        Default:
          - facing = rotate(facing, veer * min(distance(at, player.at) / 300, 1))
          - velocity = facing * speed * pace()
          - wait: random_float(0.2, 0.4)
  touched:
    type: OnEvent
    Output: {type: Tell, To: other, Event: hit, damage: bite, push: facing * 14}
  routed: {type: OnEvent, Output: hp = 0}
