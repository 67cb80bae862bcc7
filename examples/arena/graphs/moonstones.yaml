# A quest: fetch a stone from each corner of the arena. They appear one by one, during fights.
system: arena.system.yaml
creates: {Loot: loot.yaml, Words: words.yaml}
constants:
  corners: {type: list<vec2>, default: [[-520, 230], [520, 230], [520, -230], [-520, -230]]}
nodes:
  begin:
    type: OnStart
    Output:
      - for: corner in corners
        do:
          - journal[moonstones] = Quest(begun, 'Found ' + string(bag[moonstone]) + ' of 4')
          - {type: WaitUntil, Condition: phase == fighting}
          - {type: Loot, id: stone, item: moonstone, at: corner, radius: 12}
          - {type: WaitFinished, Instances: stone}
      - journal[moonstones] = Quest(achieved, 'Take them to Mara')
      - {type: Words, label: All moonstones found, radius: 22, tint: items.moonstone.tint}
      - {type: Stop}
