# A data node can't depend on its own value. Feed back through a `Previous` node in a dataflow
# graph, and through a variable elsewhere.
# expect: 6:37 speed -> drag -> speed
system: dataflow
nodes:
  speed: {type: Subtract, A: 10, B: drag}
  drag: {type: Multiply, A: speed, B: 0.1}
