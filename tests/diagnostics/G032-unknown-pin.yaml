# The node has no pin of that name.
# expect: 5:39 did you mean 'Start'?
system: flow
nodes:
  begin: {type: OnStart, Output: fuse.Strat}
  fuse: {type: Wait, Duration: 1}
