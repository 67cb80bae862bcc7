# This node or key belongs to another kind of graph, or to another place in this one. Check the
# graph's `system`.
# expect: 6:17 system 'dataflow' can't have a Wait node
system: dataflow
nodes:
  pause: {type: Wait, Duration: 1}
