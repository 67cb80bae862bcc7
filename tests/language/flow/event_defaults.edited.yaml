system: flow
events:
  hit: {amount: int, force: {type: float, default: 0.5}}
  echo: {}
nodes:
  hurt: {type: OnEvent, Event: hit, Output: {type: Log, Message: "{hurt.amount} {hurt.force}"}}
  again: {type: OnEvent, Event: echo, Output: {type: SendEvent, Event: hit, amount: 2, Delay: 1}}
