# Its `hit` has a field of another type than the wolf's.
system: flow
events: {speak: {}, hit: {amount: string}}
nodes:
  speak: {type: OnEvent, Output: {type: Broadcast, Event: hit, amount: lots}}
