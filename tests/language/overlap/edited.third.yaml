system: flow
events: {hit: {amount: int}, say: {words: {type: string, was: line}, mood: {type: int, default: 7}}}
nodes:
  hurt:
    type: OnEvent
    Event: hit
    Retrigger: parallel
    Max: 4
    Output: {type: For, To: 2, Body: [{type: Wait, Duration: 1}, {type: Log, Message: "{hurt.amount}"}]}
  said:
    type: OnEvent
    Event: say
    Retrigger: queue
    Output: [{type: Wait, Duration: 10}, {type: Log, Message: "{said.words}"}]
