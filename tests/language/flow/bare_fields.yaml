system: flow
variables: {total: 0, bonus: 100, spots: {type: list<vec2>, default: [[1, 2]]}}
events: {pay: {amount: int, bonus: int, time: float, at: vec2}}
nodes:
  pay:
    type: OnEvent
    when: amount > 0
    Retrigger: parallel
    Output:
      - {type: Wait, Duration: 1}
      # A variable and a built-in name both come before a field.
      - total += amount + bonus + pay.bonus + int(time) + int(at.y)
      - {type: ForEach, id: spot, List: spots, Body: total += int(spot.y)}
