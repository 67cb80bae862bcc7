system:
  extends: flow
  nodes: {Price: {kind: query, inputs: {Of: int}, outputs: {Result: int}}}
variables: {calls: 0, total: 0, dealt: {type: string}}
events: {pay: {}, deal: {}, shop: {}, knock: {}, peek: {skips: bool}}
functions:
  count_call: {steps: [calls += 1], result: calls}
  nothing: {inputs: {amount: int}}
nodes:
  pay:
    type: OnEvent
    Event: pay
    Retrigger: parallel
    Output: [total += count_call(), nothing(1), {type: Wait, Duration: 1}]
  shop:
    type: OnEvent
    Event: shop
    Retrigger: parallel
    Output: [{type: Wait, Duration: 1}, {type: Log, Message: "{sum(x in list(1, 2), Price(x))}"}]
  knock:
    type: OnEvent
    Event: knock
    Retrigger: parallel
    Output: {type: Spawn, Retrigger: queue, Body: {type: Once, Output: {type: Log, Message: knock}}}
  peek:
    type: OnEvent
    Event: peek
    Retrigger: parallel
    Output:
      type: If
      Condition: peek.skips
      IfTrue: show.Input
      IfFalse: [let seen = 7, {type: Log, id: show, Message: "{seen}"}]
  deal:
    type: OnEvent
    Event: deal
    Output:
      type: For
      To: 40
      Body:
        type: Spawn
        Retrigger: parallel
        Body: {type: Stepper, Mode: shuffle, Cases: [{Output: "dealt += 'a'"}, {Output: "dealt += 'b'"}]}
      Done: {type: Log, Message: "{contains(dealt, 'aa')}"}
