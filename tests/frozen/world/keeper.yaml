system: inn.system.yaml
creates: {Guest: guest.yaml, Cat: cat.yaml}
nodes:
  begin:
    type: OnStart
    Output:
      - keeper = self
      - {type: Guest, id: first, name: Ada}
      - {type: Guest, id: second, name: Bo}
      - {type: Cat, id: cat}
      - {type: WaitFinished, Instances: [first, second]}
      - {type: Halt, Instance: cat}
      - log: "took {till} for {served}"
  ring:
    type: OnEvent
    Output:
      - {type: Broadcast, Event: call, round: 1}
      - {type: Tell, To: first, Event: call, round: 2}
  order:
    type: OnEvent
    Output:
      - till += what.price
      - served = append(served, what.dish)
      - log: "{what.dish} for {from.name}"
