# A function runs to its end at once and remembers nothing, so it can't wait, hold state or trigger
# the graph's nodes. Put such steps in a graph under `uses`.
# expect: 6:18 this Wait can wait
system: flow
functions:
  pause: {steps: {type: Wait, Duration: 1}}
