system: flow
variables: {calls: 0, total: 0, dealt: {type: string}}
events: {pay: {}, deal: {}}
functions:
  count_call: {steps: [calls += 1], result: calls}
  nothing: {inputs: {amount: int}}
nodes:
  pay:
    type: OnEvent
    Event: pay
    Retrigger: parallel
    Output: [total += count_call(), nothing(1), {type: Wait, Duration: 1}]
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
