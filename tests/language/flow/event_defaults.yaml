# A field has its default whoever leaves it out: the graph, the host, or a save of an older graph.
system: flow
events:
  hit:
    amount: {type: int, default: 7}
    by: {type: string, default: nobody}
    turn: quat
  echo: {}
nodes:
  hurt: {type: OnEvent, Event: hit, Output: {type: Log, Message: "{hurt.amount} {hurt.by} {hurt.turn}"}}
  again: {type: OnEvent, Event: echo, Output: {type: SendEvent, Event: hit, amount: 2, turn: [0, 0, 0, 1], Delay: 1}}
