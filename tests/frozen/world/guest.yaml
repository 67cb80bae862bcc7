system: inn.system.yaml
nodes:
  begin:
    type: OnStart
    Output:
      - {type: WaitUntil, Condition: closing}
      - log: "{name} rolls {random_int(0, 1000)}"
      - {type: Stop}
  call:
    type: OnEvent
    Output:
      - {type: Tell, To: keeper, Event: order, what: {dish: soup, price: 1.5 * round}, from: self}
