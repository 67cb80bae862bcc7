# A variable's short form takes a value, so a type's name there makes a string. Write `{type:
# float}`, or quote the text. Likewise `1.5f` and `1/60` are strings: write a plain number.
# expect: 6:10 write {type: float}
system: flow
variables:
  speed: float
nodes: {}
