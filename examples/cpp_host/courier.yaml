system: village.system.yaml
variables: {coins: 0}
events:
  order: {to: vec2}
  delivered: {fee: int}
nodes:
  errand:
    type: OnEvent
    Event: order
    Retrigger: ignore
    Output:
      - type: WalkTo
        id: walk
        Target: errand.to
        Pace: select(Distance(errand.to) > 20, Pace.hurry, Pace.stroll)
        Blocked: {type: Log, Message: No way through.}
      - coins += 5
      - {type: SendEvent, Event: delivered, fee: 5}
