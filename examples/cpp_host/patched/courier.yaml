# ../courier.yaml after an edit, which adds a tip and renames the node that waits.
system: ../village.system.yaml
variables: {tip: 2, coins: 0}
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
        id: carry
        was: walk
        Target: errand.to
        Pace: select(Distance(errand.to) > 20, Pace.hurry, Pace.stroll)
        Blocked: {type: Log, Message: No way through.}
      - coins += 5 + tip
      - {type: SendEvent, Event: delivered, fee: 5 + tip}
