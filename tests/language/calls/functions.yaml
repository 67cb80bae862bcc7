system: flow
variables: {hp: 50, healed: 0, log: {type: list<int>}}
functions:
  damage: {inputs: {attack: float, armour: {type: float, default: 0}}, result: attack * 100 / (100 + armour)}
  gcd:
    inputs: {a: int, b: int}
    steps: [{type: While, Condition: b != 0, Body: [let rest = a % b, a = b, b = rest]}]
    result: a
  heal:
    inputs: {amount: int}
    locals: {before: 0}
    steps: [before = hp, "hp = min(hp + amount, 100)"]
    result: hp - before
  first_even:
    inputs: {numbers: list<int>}
    locals: {found: -1}
    steps:
      type: ForEach
      id: each
      List: numbers
      Body: {type: If, Condition: each.Item % 2 == 0, IfTrue: [found = each.Item, {type: Return}]}
    result: found
  count_to:
    inputs: {most: int}
    locals: {total: 0}
    steps:
      - {type: For, id: loop, To: 100, Body: [{type: If, Condition: loop.Index == most, IfTrue: loop.Break}, total += 1]}
      - {type: If, Condition: total > 3, IfTrue: {type: Return}}
      - total = -total
    result: total
  note: {inputs: {number: int}, steps: "log = append(log, number)"}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Log, Message: "{damage(30, 50)} {damage(attack = 4)} {gcd(12, 18) + gcd(gcd(8, 20), 6)}"}
      - {type: Log, Message: "{first_even([1, 3, 8, 10])} {first_even([1])} {count_to(2)} {count_to(5)}"}
      - heal(5)
      - healed += heal(90)
      - note(1)
      - note(gcd(4, 6))
