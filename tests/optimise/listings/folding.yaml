# Constants fold, and `x * y` is computed once. Adding 0.0 stays, since it changes -0.
system: flow
variables: {x: 1.0, y: 2.0, n: 5, a: 0.0, b: 0.0}
nodes:
  update:
    type: OnUpdate
    Output:
      - a = sqrt(x * y) + (1 + 2) / 4
      - b = x * y - 1
      - n = (n + 0) % 8 + n // 4
      - y = y + 0.0
      - {type: If, Condition: 2 > 3, IfTrue: {type: Log, Message: never}}
