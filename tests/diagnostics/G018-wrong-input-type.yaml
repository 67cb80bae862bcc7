# This node takes several types, but not this one: `ForEach` needs a list, and `Tween` something
# that can be blended.
# expect: 7:32 'List' takes a list
system: flow
variables: {coins: 3}
nodes:
  count: {type: ForEach, List: coins}
