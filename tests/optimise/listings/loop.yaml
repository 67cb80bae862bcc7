# Comparisons fuse with their jumps, and each way through the body has its own loop step.
system: flow
variables: {sum: 0, level: 0.0}
nodes:
  start: {type: OnStart, Output: each}
  each:
    type: For
    To: 100
    Body:
      - sum += each.Index * 3
      - {type: If, Condition: sum >= 50, IfTrue: sum -= 50, IfFalse: level = level * 0.5 + 1}
