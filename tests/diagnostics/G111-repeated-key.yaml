# A mapping has the same key twice. Rename or remove one.
# expect: 6:3 is already on line 5
system: flow
variables:
  hp: 10
  hp: 20
nodes: {}
