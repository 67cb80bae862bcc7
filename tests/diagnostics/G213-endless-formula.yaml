# Each use of a formula is a copy of it, so it can't use itself or grow without bound. Write a
# loop, or make it a node of the game.
# expect: 7:66 in terms of itself
system:
  extends: dataflow
  nodes:
    Sum: {kind: formula, inputs: {N: int}, outputs: {Result: N + Sum(N - 1)}}
outputs:
  total: Sum(3)
