# A reader computes a shared node only if it needs it, and at most once, whichever branch asks first.
system: flow
variables: {players: 0, heads: true}
nodes:
  share: {type: Expression, Value: 12 // players}
  roll: {type: Expression, Value: random()}
  begin:
    type: OnStart
    Output: [report, players = 3, heads = false, report]
  report:
    type: If
    Condition: not (players == 0 or share < 2) and share < 5
    IfTrue: {type: Log, Message: "{share} each, {select(heads, roll, 1 * roll) == roll}"}
    IfFalse: {type: Log, Message: "{select(players > 0, share, -1)} each, {select(heads, roll, 0) == roll}"}
