# The system marks this input `connection_only`, so it takes a node's output or a variable.
# expect: 9:32 'Level' takes a connection
system:
  id: meters
  extends: dataflow
  nodes:
    Meter: {kind: process, inputs: {Level: {type: float, connection_only: true}}}
nodes:
  needle: {type: Meter, Level: 0.5}
