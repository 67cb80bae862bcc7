# The variable's type can't be told from its value. Write it out with `type`.
# expect: 5:11 {type: list<int>
system: flow
variables:
  prices: [5, 8, 13, 21, 34]
nodes: {}
