# The node has no output of that name, or the event no such field. A bare id reads a node's output
# only if it has exactly one.
# expect: 12:27 node 'swing' has no output 'Reslt'; did you mean 'Result'?
system: flow
variables: {angle: 0.0}
nodes:
  swing:
    type: Tween
    From: 0
    To: 90
    Duration: 0.5
    Output: angle = swing.Reslt
