# Strings, lists and vectors can be empty and be remembered too, and "" is not empty.
system: dataflow
variables:
  known: false
  name: ""
  place: [1.0, 2.0]
  route: {type: list<int>, default: [4, 5]}
  stop: 9
nodes:
  who: {type: Gate, Open: known, Value: name}
  where: {type: Gate, Open: known, Value: place}
  way: {type: Gate, Open: known, Value: route}
  former: {type: Previous, Value: who, Initial: "'nobody'"}
outputs:
  label: first(who, 'stranger')
  greeting: select(known, who, 'hello')
  twice: where * 2
  next: way[stop]
  before: former.Result
