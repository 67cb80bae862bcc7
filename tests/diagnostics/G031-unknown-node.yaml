# A step names a node that this graph doesn't have.
# expect: 5:34 did you mean 'greet'?
system: flow
nodes:
  begin: {type: OnStart, Output: gret}
  greet: {type: Log, Message: Hello}
