system: flow
variables: {total: 0}
events: {hit: {amount: int}}
functions:
  count: {steps: total += 1}
  halved:
    inputs: {x: int}
    steps: [{type: Return, when: x < 0}, let half = x // 2]
    result: half
nodes:
  hit: {type: OnEvent, Event: hit, Output: later}
  later:
    type: Spawn
    Retrigger: parallel
    Body: [{type: Wait, Duration: 1}, count(), {type: Log, Message: "{halved(hit.amount)}"}]
