# `dialogue` has a Command too, which gives way.
system: dialogue
variables: {orders: 0}
graphs:
  main: {nodes: {begin: {type: OnStart, Output: {type: Command}}}}
  Command: {nodes: {begin: {type: OnStart, Output: orders += 1}}}
