# A Detour cancels all else in its graph, so no other list can be waiting for the one that it is in.
# Move it out, or use the other graph as a node.
# expect: 10:37 it can't come back into
system: flow
graphs:
  street:
    nodes:
      begin:
        type: OnStart
        Output: {type: Spawn, Body: {type: Detour, Graph: shop}}
  shop: {nodes: {begin: {type: OnStart, Output: {log: Hello}}}}
