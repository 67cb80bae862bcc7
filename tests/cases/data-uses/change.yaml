# How much Value has grown since the evaluation before.
system: dataflow
inputs: {Value: 0.0, Scale: 1.0}
nodes:
  before: {type: Previous, Value: Value, Initial: 0.0}
outputs:
  Result: (Value - before) * Scale
