# Every kind of name that C++ would not take as it is, and every type.
system:
  id: "*/ odd"
  extends: state_machine
  types:
    class: {enum: [new, "NULL", two words, two-words, "9"]}
    std: {enum: [a]}
    Entity: handle
  nodes:
    Nodes: {kind: query, inputs: {call: class, "a b": int, a_b: int}, outputs: {Result: class}}
    "say \"it\"": {kind: latent, inputs: {Lines: list<string>}, triggers: [Done, default]}
    Split: {kind: pure, inputs: {Who: {type: Entity, optional: true}}, outputs: {A: quat, B: text}}
variables:
  int: 1
  int_: 2
  errno: 3
  EOF: 4
  hit points: 5
  hit-points: 6
  hit_points: 7
  速度: 8
  "🙂": 9
  "*/ \"\\ ??/": 10
  __x: 11
  mood: {type: class}
  other: {type: list<std>}
  frame: {type: mat3}
events:
  "end */": {"*/": class, when: double}
nodes:
  # Reading each variable keeps the build free of warnings.
  total:
    type: Expression
    Value: >-
      `int` + int_ + errno + EOF + `hit points` + `hit-points` + hit_points + `速度` + `🙂` +
      `*/ "\ ??/` + __x + length(other) + determinant(frame)
states:
  if:
    transitions: [{to: not this, event: "end */", do: "mood = Nodes(mood, 1, 2)"}]
  not this: {}
