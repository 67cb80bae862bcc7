# A `Spawn` has one copy of its state, so each pass of a loop that doesn't wait would restart it.
# Give it `Retrigger: parallel`, so that each pass has a copy.
# expect: 9:11 each pass would restart this Spawn
system: flow
nodes:
  volley:
    type: For
    To: 3
    Body: {type: Spawn, Body: {type: Wait, Duration: 1}}
