# A node's `type` is a built-in node, a function, one of the system's nodes or a graph under `uses`.
# `gsgc nodes` lists them.
# expect: 6:17 did you mean 'Wait'?
system: flow
nodes:
  pause: {type: Wiat, Duration: 1}
