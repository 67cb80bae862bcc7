# The file is not valid YAML. Most often a line is indented differently from its neighbours.
# expect: 6:3 check this line's indentation
system: flow
variables:
    hp: 10
  armour: 2
nodes: {}
