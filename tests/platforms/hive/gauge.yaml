# Follows the shared variables.
system: {extends: dataflow, include: shared.yaml}
nodes:
  last: {type: Previous, Value: level, Initial: 0.0}
  level: {type: Expression, Value: "max(last, float(honey) * cos(push))"}
outputs: {level: level}
