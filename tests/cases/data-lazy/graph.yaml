# A node that can fault only runs if something needs it, even when several lazy readers share it.
system: dataflow
variables: {loot: 7, players: 0, forced: false}
nodes:
  share: {type: Expression, Value: loot // players}
  offered: {type: Gate, Open: players > 0, Value: share}
outputs:
  picked: select(players > 0, share, -1)
  plenty: players > 0 and share > 2
  scarce: players == 0 or share < 2
  rest: loot % offered
  waiting: is_empty(offered)
  reckless: select(forced, share, 0)
