system: flow
types: {Stack: {struct: {name: string, count: int}}}
variables:
  x: 100
  total: 0
  bag: {type: list<Stack>, default: [{name: rope, count: 2}, {name: gem, count: 1}]}
  kills: {type: "map<string, int>", default: {wolf: 3}}
events: {choose: {n: int}, walk: {}, count: {n: int}, drip: {}, fan: {}}
functions:
  triangle:
    inputs: {n: int}
    locals: {made: 0}
    steps: {for: i in 1..n + 1, do: made += i}
    result: made
nodes:
  choose:
    type: OnEvent
    Output:
      - if: n > 0
        then: {log: positive}
        else: {if: n == 0, then: zero}
      - {log: first, once: true}
      - {log: big, when: n > 5}
  zero: {log: zero}
  # Each loop has its own `x`, which hides the variable only in its steps.
  walk:
    type: OnEvent
    Output:
      - for: x in bag
        do: {for: x in 0..x.count, do: {log: "piece {x}"}}
      - {for: x in kills, do: {log: "{x.key} {x.value}"}}
      - for: x in split('a..b,c', ',')
        do: {log: "{x}"}
      - for: x in [7, 8, 9]
        id: each
        do: [{log: "{each.Index}: {x}"}, {if: x == 8, then: each.Break}]
      - log: "{x}"
  count: {type: OnEvent, Output: {for: n in n..n + 1, do: total = triangle(n)}}
  drip:
    type: OnEvent
    Retrigger: ignore
    Output:
      - while: total < 2
        do: [{wait: 1, id: pause}, total += 1]
      - log: full
  fan:
    type: OnEvent
    Output:
      for: i in 1..3
      do: {type: Spawn, Retrigger: parallel, Body: [{wait: i}, {log: "after {i}"}]}
