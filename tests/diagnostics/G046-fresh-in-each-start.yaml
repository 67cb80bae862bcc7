# Each start in parallel has its own inline nodes, so a gate among them never holds anything back.
# expect: 6:65 has a new Cooldown
system: flow
events: {hit: {}}
nodes:
  hit: {type: OnEvent, Event: hit, Retrigger: parallel, Output: {type: Cooldown, Duration: 3}}
