# The name is already declared, perhaps by a system that this one extends or includes. Rename or
# remove one.
# expect: 7:5 is already declared
system:
  extends: dialogue
  nodes:
    Effect: {kind: action}
nodes: {}
