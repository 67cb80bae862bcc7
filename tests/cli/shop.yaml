# A graph with one of each thing that a scenario can drive or expect.
system:
  id: shop
  extends: flow
  types: {Entity: handle}
  variables: {weight: 1000.0}
  nodes:
    Price: {kind: query, outputs: {Result: int}}
    Summon: {kind: action, outputs: {Result: Entity}, triggers: [Output, Failed]}
    Walk: {kind: latent, outputs: {Result: int}, triggers: [Done, Blocked]}
    Ask: {kind: latent, multiports: {Options: {inputs: {Text: string}, triggers: [Output]}}}
variables: {gold: 10, paces: 0, clerk: {type: Entity}}
events: {buy: {count: int}, sold: {cost: int}, call: {}, leave: {}, talk: {}}
nodes:
  till:
    type: OnEvent
    Event: buy
    Output:
      - gold -= till.count * Price()
      - {type: SendEvent, Event: sold, cost: till.count * Price()}
  bell: {type: OnEvent, Event: call, Output: summon}
  summon: {type: Summon, Output: clerk = summon.Result, Failed: {type: Log, Message: Nobody came}}
  door: {type: OnEvent, Event: leave, Output: walk}
  walk: {type: Walk, Done: paces = walk.Result, Blocked: {type: Log, Message: Blocked}}
  greet: {type: OnEvent, Event: talk, Output: ask}
  ask:
    type: Ask
    Options:
      - {id: haggle, Text: Too dear, once: true, Output: gold += 1}
      - {id: bye, Text: Farewell, Output: {type: Log, Message: Bye}}
  closing: {type: OnStop, Output: {type: Log, Message: Closed}}
