# An OnEvent's `when` sees the arriving event, and one that it turns away leaves the outputs alone.
system: flow
variables: {frames: 0}
events:
  hit: {amount: int}
nodes:
  heavy:
    type: OnEvent
    Event: hit
    when: heavy.amount > 10
    Retrigger: ignore
    Output: [{type: Wait, Duration: 1}, {type: Log, Message: "Reeling from {heavy.amount}"}]
  frame: {type: OnUpdate, when: frame.DeltaTime > 0.5, Output: frames += 1}
