# A shot, which wounds each body once until it has passed through enough of them.
system: arena.system.yaml
constants: {damage: 8, pierces: 2, seconds: 0.8}
variables:
  look: {type: Look, default: bolt}
  seeks: {type: Side, default: horde}
  radius: 5.0
  status: {type: Status}
  struck: {type: list<instance>, capacity: 8, private: true}
nodes:
  begin: {type: OnStart, Output: [{wait: seconds}, {type: Stop}]}
  touched:
    type: OnEvent
    when: not contains(struck, other)
    Output:
      - let push = normalize(velocity) * 6
      - {type: Tell, To: other, Event: hit, damage: damage, push: push, status: status}
      - struck = append(struck, other)
      - {type: Stop, when: length(struck) >= pierces}
