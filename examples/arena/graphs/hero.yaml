# The player's body. It shoots by itself, at the pointer or else at the nearest enemy.
system: arena.system.yaml
uses: {Vitals: vitals.yaml}
creates: {Bolt: bolt.yaml, Blast: blast.yaml, Sparks: effect.yaml, Ring: ring.yaml}
constants: {speed: 210.0, dash_speed: 820.0, reload: 0.22, potion_heals: 50}
variables:
  look: {type: Look, default: hero}
  tint: {type: color, default: "#7df9e1"}
  radius: 12.0
  side: {type: Side, default: heroes}
  hp: 100
  max_hp: 100
events: {cured: {}, blessed: {health: int}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Vitals, Grace: 0.45}
      - {type: Sparks, at: at, tint: tint, radius: 140, seconds: 1.2}
      - {type: Stop}
  walk:
    type: OnUpdate
    when: not dashing.IsRunning
    Output:
      - velocity = select(talking, vec2(0), normalize(steering) * speed)
      - let prey = Nearest(horde)
      - type: Branch
        Cases:
          - {Condition: aiming, Output: facing = toward(pointer)}
          - {Condition: prey != none, Output: facing = toward(prey.at)}
          - {Condition: length(steering) > 0, Output: facing = normalize(steering)}
  shoot:
    type: OnUpdate
    when: foes > 0
    Output:
      - {type: Cooldown, Duration: "reload / (1 + 0.3 * bag[haste])"}
      - for: i in 0..bag[fork] + 1
        do:
          type: Bolt
          at: at + facing * radius
          velocity: rotate(facing, (i - bag[fork] / 2) * 0.16) * 680
          status: select(bag[ember] > 0, Status.fire, Status.plain)
          tint: select(bag[ember] > 0, items.ember.tint, tint)
  dash:
    type: OnEvent
    when: length(steering) > 0 and not talking
    Retrigger: ignore
    Output:
      - {type: Ring, at: at, tint: tint, radius: 36}
      - ghost = true
      - velocity = normalize(steering) * dash_speed
      - {wait: 0.17, id: dashing}
      - ghost = false
      - wait: 0.7
  use:
    type: OnEvent
    when: slot != items.potion.slot or hp < max_hp
    Output:
      for: item in filter(i in items, i.slot == slot and bag[i] > 0)
      do:
        - bag[item] -= 1
        - type: Switch
          Value: item
          Cases:
            - Value: bomb
              Output: {type: Blast, at: at, tint: item.tint, reach: 220, damage: 18, status: fire}
            - Value: frost
              Output: {type: Blast, at: at, tint: item.tint, reach: 420, status: ice}
            - Value: potion
              Output:
                - hp = min(hp + potion_heals, max_hp)
                - {type: SendEvent, Event: cured}
                - {type: Ring, at: at, tint: item.tint, radius: 50}
  hit: {type: OnEvent, Output: "shake = max(shake, 4)"}
  blessed: {type: OnEvent, Output: [max_hp += health, hp = max_hp]}
