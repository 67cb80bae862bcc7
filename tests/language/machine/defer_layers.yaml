# One layer defers what another takes. `key` is a pattern, and a waiting node takes events too.
system: state_machine
events:
  key.a: {}
  key.b: {}
  open: {}
  listen: {}
layers:
  Gate:
    states:
      Shut: {defer: key, transitions: [{to: Open, event: open}]}
      Open: {}
  Hand:
    states:
      Deaf: {transitions: [{to: WantsB, event: listen}]}
      WantsB:
        enter: [{type: WaitEvent, Event: key.b}, {type: Log, Message: b}]
        transitions: [{to: WantsA, done: true}]
      WantsA: {transitions: [{to: Deaf, event: key.a, do: {type: Log, Message: a}}]}
