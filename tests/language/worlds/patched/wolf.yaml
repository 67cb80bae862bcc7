system: ../camp.system.yaml
variables: {foe: {type: instance}, armour: 2}
nodes:
  begin: {type: OnStart, Output: {log: "wakes in armour"}}
  hit: {type: OnEvent, Output: [hp -= amount - armour, foe = from]}
