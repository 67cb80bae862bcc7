# Under `Retrigger: parallel` each start has its own inline nodes, so nothing outside can name one.
# Send an event that they all hear, or trigger the `Stop` pin of a `Spawn`.
# expect: 8:46 has its own 'burn'
system: flow
events: {hit: {}, cure: {}}
nodes:
  hit: {type: OnEvent, Event: hit, Retrigger: parallel, Output: {type: Wait, id: burn, Duration: 3}}
  cure: {type: OnEvent, Event: cure, Output: burn.Stop}
