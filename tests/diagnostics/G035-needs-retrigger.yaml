# The event may arrive again while these steps wait. Say with `Retrigger` what it then does. A
# `Spawn` that can be started again while steps remain after its wait must say so too.
# expect: 7:3 add 'Retrigger: ignore', 'restart'
system: flow
events: {hit: {}}
nodes:
  flinch: {type: OnEvent, Event: hit, Output: {type: Wait, Duration: 1}}
