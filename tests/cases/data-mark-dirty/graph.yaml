# A mark reaches all that is downstream, through host nodes too, and nothing else; it outlasts a save.
system:
  id: plumbing
  extends: dataflow
  nodes:
    Pump: {kind: process, inputs: {Power: float}, outputs: {Result: float}}
variables: {mains: 1.0, spare: 1.0}
nodes:
  boosted: {type: Multiply, A: mains, B: 2}
  upper: {type: Pump, Power: boosted}
  lower: {type: Pump, Power: upper.Result + spare}
  backup: {type: Pump, Power: spare}
