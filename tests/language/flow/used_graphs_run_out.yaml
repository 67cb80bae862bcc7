# None of the used graphs has a Return.
system: flow
events: {knock: {}}
graphs:
  main:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: double_it, id: doubled, Number: 4}
          - {type: Log, Message: "doubled {doubled.Result}"}
          - {type: outer}
          - {type: Log, Message: rested}
          - {type: answer}
          - {type: Log, Message: answered}
          - {type: listen}
          - {type: Log, Message: never}
      # A graph that can't wait may be used where waiting is not allowed.
      knocked: {type: OnEvent, Event: knock, Output: {type: double_it}}
  double_it:
    inputs: {Number: 0}
    outputs: {Result: Number * 2}
    nodes: {}
  outer:
    nodes:
      begin: {type: OnStart, Output: {type: rest}}
  rest:
    nodes:
      begin:
        type: OnStart
        Output: [{type: Spawn, Body: {type: Wait, Duration: 2}}, {type: Wait, Duration: 1}]
  answer:
    nodes:
      first: {type: OnEvent, Event: knock, once: true}
  listen:
    nodes:
      each: {type: OnEvent, Event: knock}
