system: camp.system.yaml
variables: {foe: {type: instance}}
nodes:
  begin: {type: OnStart, Output: {log: "wakes with {hp}"}}
  hit:
    type: OnEvent
    Output:
      - hp -= amount
      - foe = from
      - {if: hp <= 0, then: [kills += 1, {type: Stop}]}
