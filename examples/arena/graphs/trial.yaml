# A quest: slay enemies while they burn.
system: arena.system.yaml
creates: {Words: words.yaml}
constants: {goal: 30}
events: {slain: {ablaze: bool}}
nodes:
  begin:
    type: OnStart
    Output:
      - for: burnt in 0..goal
        do:
          - journal[trial] = Quest(begun, 'Slain ablaze, ' + string(burnt) + ' of ' + string(goal))
          - {type: WaitEvent, id: death, Event: slain, Where: death.ablaze}
      - journal[trial] = Quest(achieved, 'Tell Mara')
      - {type: Words, label: Trial by fire passed, radius: 22, tint: items.bomb.tint}
      - {type: Stop}
