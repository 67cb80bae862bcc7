# Stopping cancels each running process once, and none that has ended; starting again calls them afresh.
system:
  id: weather
  extends: dataflow
  nodes:
    Emitter: {kind: process, inputs: {Rate: float}}
variables: {stormy: true}
nodes:
  gusts: {type: Gate, Open: stormy, Value: 3.0}
  rain: {type: Emitter, Rate: 1}
  hail: {type: Emitter, Rate: gusts}
