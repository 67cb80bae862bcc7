# `dialogue` has a Command too, which gives way.
system:
  extends: dialogue
  nodes:
    Command: {kind: query, inputs: {Rank: int}, outputs: {Result: int}}
variables: {troops: 0}
nodes:
  begin: {type: OnStart, Output: troops = Command(2)}
