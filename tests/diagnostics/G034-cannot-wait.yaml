# Steps that fire on each update, a state's `tick` and `exit`, a transition's `do` and `OnStop` all
# end within the call. Start the wait inside a `Spawn`, or move it.
# expect: 6:35 steps that fire on each update can't wait
system: flow
nodes:
  frame: {type: OnUpdate, Output: {type: Wait, Duration: 1}}
