# The index of a component is checked as that of an item is.
system: flow
variables: {spot: [1, 2, 3], axis: 2, read: 0.0}
nodes:
  update: {type: OnUpdate, Output: "read = spot[axis]"}
