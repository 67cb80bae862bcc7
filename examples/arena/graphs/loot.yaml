# An item on the floor. It flies to a hero who is near, and between fights gold does from anywhere.
system: arena.system.yaml
creates: {Words: words.yaml}
constants: {magnet: 110.0, lasts: 60}
variables: {item: {type: items}, radius: 7.0, seeks: {type: Side, default: heroes}}
nodes:
  decay: {type: OnStart, when: item != moonstone, Output: [{wait: lasts}, {type: Stop}]}
  begin:
    type: OnStart
    Output:
      - look = item.look
      - tint = item.tint
      - type: WaitUntil
        Condition: distance(at, player.at) < magnet or (item == coin and phase == resting)
      - while: is_running(player)
        do: [velocity = toward(player.at) * 520, {wait: 0.03}]
      - {type: Stop}
  touched:
    type: OnEvent
    Output:
      - bag[item] += 1
      - {type: Words, when: item != coin, label: "{item.title}", at: at, tint: tint}
      - {type: Stop}
