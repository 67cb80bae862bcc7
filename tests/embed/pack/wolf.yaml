system: ../pack.system.yaml
creates: {Pup: pup.yaml}
nodes:
  begin: {type: OnStart, Output: [{type: Howl}, {type: Pup}]}
  rally: {type: OnEvent, Output: hp += by.hp}
  hit:
    type: OnEvent
    Output:
      - hp -= 12 // amount
      - {if: hp <= 0, then: [kills += 1, temper = angry, {type: Stop}]}
