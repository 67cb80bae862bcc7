# A function can't call itself, directly or through others. Write a loop instead.
# expect: 5:41 depth -> depth
system: flow
functions:
  depth: {inputs: {n: int}, result: 1 + depth(n - 1)}
