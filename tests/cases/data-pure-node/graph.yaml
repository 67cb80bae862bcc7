# A pure node is called when an input changes; with an empty input it doesn't run and its outputs are empty.
system:
  id: routing
  extends: dataflow
  nodes:
    PathLength: {kind: pure, inputs: {Goal: int}, outputs: {Result: float, Turns: int}}
variables: {goal: 1, hunting: true, speed: 2.0}
nodes:
  target: {type: Gate, Open: hunting, Value: goal}
  path: {type: PathLength, Goal: target}
outputs:
  seconds: path.Result / speed
  turns: first(path.Turns, -1)
