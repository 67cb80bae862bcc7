# A firebomb or a frost charm, which strikes every enemy in reach at once.
system: arena.system.yaml
creates: {Ring: ring.yaml, Sparks: effect.yaml}
variables: {reach: 0.0, damage: 0, status: {type: Status}}
nodes:
  begin:
    type: OnStart
    Output:
      - shake = 10
      - {type: Ring, at: at, tint: tint, radius: reach, seconds: 0.6}
      - {type: Sparks, at: at, tint: tint, radius: reach, seconds: 0.7}
      - for: foe in Within(horde, reach)
        do:
          - let push = toward(foe.at) * 30
          - {type: Tell, To: foe, Event: hit, damage: damage, push: push, status: status}
      - {type: Stop}
