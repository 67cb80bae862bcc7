# A step is an assignment, an inline flow node, or the id or pin of one. Data nodes are read in
# expressions, and nodes such as `OnEvent` fire by themselves.
# expect: 7:34 'total' can't be triggered
system: flow
nodes:
  total: {type: Add, A: 1, B: 2}
  begin: {type: OnStart, Output: total}
