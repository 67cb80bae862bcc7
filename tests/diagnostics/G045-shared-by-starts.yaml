# Under `parallel` and `queue`, only inline nodes belong to one start. Write the steps in place.
# expect: 6:65 all starts share the named node 'burn'
system: flow
events: {hit: {}}
nodes:
  hit: {type: OnEvent, Event: hit, Retrigger: parallel, Output: burn}
  burn: {type: Wait, Duration: 3}
