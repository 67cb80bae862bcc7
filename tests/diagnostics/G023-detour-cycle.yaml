# A graph can't detour to itself, directly or through others. Make one of the steps a `Jump`.
# expect: 6:49 street -> shop -> street
system: flow
graphs:
  street: {nodes: {begin: {type: OnStart, Output: {type: Detour, Graph: shop}}}}
  shop: {nodes: {begin: {type: OnStart, Output: {type: Detour, Graph: street}}}}
