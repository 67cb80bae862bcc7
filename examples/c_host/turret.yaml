# Fires twice a second at what it has spotted, weaker each time, until it has no ammo.
system:
  id: turrets
  extends: flow
  nodes:
    Fire: {kind: action, inputs: {Damage: int}}
variables: {ammo: 0}
events: {spotted: {}}
nodes:
  attack:
    type: OnEvent
    Event: spotted
    Retrigger: ignore
    Output:
      type: While
      Condition: ammo > 0
      Body:
        - {type: Fire, Damage: ammo * 10}
        - ammo -= 1
        - {type: Wait, Duration: 0.5}
      Done: {type: Log, Message: Out of ammo.}
