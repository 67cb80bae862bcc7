# No chain of triggers leads to this node from one that the instance starts, such as OnStart or
# OnEvent. Name it in a step, or remove it.
# expect: 7:3 node 'farewell' never runs
system: flow
nodes:
  begin: {type: OnStart, Output: {type: Log, Message: Hello}}
  farewell: {type: Log, Message: Goodbye}
