# Lets in 200 enemies, a pack at a time, and finishes when the last is dead.
system: arena.system.yaml
creates: {Crawler: enemy.yaml, Spitter: spitter.yaml, Brute: brute.yaml, Ring: ring.yaml}
constants:
  packs: 10
  pack_size: 20
  gates:
    type: list<vec2>
    default: [[-590, -150], [-590, 150], [590, -150], [590, 150],
              [-300, -270], [300, -270], [-300, 270], [300, 270]]
variables: {spitters: 0.0, brutes: 0.0, vigour: 1.0, pause: 2.0}
nodes:
  begin:
    type: OnStart
    Output:
      - for: pack in 0..packs
        do:
          - let gate = shuffle(filter(g in gates, distance(g, player.at) > 250))[0]
          - {type: Ring, at: gate, radius: 70, tint: "#ff4d6d", seconds: 0.8}
          - wait: 0.6
          - for: member in 0..pack_size
            do:
              - let spot = gate + random_float(vec2(-20), vec2(20))
              - type: RandomBranch
                Cases:
                  - {Weight: spitters, Output: {type: Spitter, at: spot, vigour: vigour}}
                  - {Weight: brutes, Output: {type: Brute, at: spot, vigour: vigour}}
                  - Weight: 1 - spitters - brutes
                    Output: {type: Crawler, at: spot, vigour: vigour}
              - wait: 0.01
          - wait: pause
      - {type: WaitUntil, Condition: foes == 0}
      - {type: Stop}
