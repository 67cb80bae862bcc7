system: flow
events: {hit: {amount: int}, say: {line: string}}
nodes:
  hurt:
    type: OnEvent
    Event: hit
    Retrigger: parallel
    Max: 2
    Output: {type: For, To: 2, Body: [{type: Wait, Duration: 1}, {type: Log, Message: "{hurt.amount}"}]}
  said:
    type: OnEvent
    Event: say
    Retrigger: queue
    Output: [{type: Wait, Duration: 10}, {type: Log, Message: "{said.line}"}]
