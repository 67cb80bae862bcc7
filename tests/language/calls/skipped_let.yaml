system: flow
functions:
  show:
    steps: [tell.Input, let seen = 7, {type: Log, id: tell, Message: "{seen}"}]
nodes:
  begin: {type: OnStart, Output: [show(), show()]}
