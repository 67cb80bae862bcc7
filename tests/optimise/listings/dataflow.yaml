# Results go straight to their outputs.
system: dataflow
variables: {rpm: 800.0, wind: [0, 0, 0]}
nodes:
  load: {type: Expression, Value: "clamp(rpm / 6000, 0, 1)"}
outputs:
  pitch: 1 + load * 0.5
  push: wind * load
