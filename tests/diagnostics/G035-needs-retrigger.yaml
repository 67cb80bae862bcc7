# The event may arrive again while these steps wait. Say whether it is ignored or starts them
# afresh. A `Spawn` that can be started again while steps remain after its wait must say so too.
# expect: 7:3 add 'Retrigger: ignore' or 'Retrigger: restart'
system: flow
events: {hit: {}}
nodes:
  flinch: {type: OnEvent, Event: hit, Output: {type: Wait, Duration: 1}}
