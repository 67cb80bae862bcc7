system:
  extends: flow
  nodes:
    Hp: {kind: query, inputs: {Who: int}, outputs: {Result: int}}
nodes:
  begin: {type: OnStart, Output: {type: Log, Message: "{Hp(1)} against {Hp(2)}"}}
