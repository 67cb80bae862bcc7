# The largest capacity counts. The event queue has room for all that a full store leads to.
system: state_machine
variables: {total: 0, share: 0}
events: {add: {n: int}, open: {}, count: {}}
states:
  Shut:
    defer: [{event: add, capacity: 3}]
    transitions: [{to: Open, event: open}]
    states:
      Inside: {defer: {event: add, capacity: 2}}
  Open:
    transitions:
      - event: add
        do: [share = 12 // event.n, {type: For, To: 12, Body: {type: SendEvent, Event: count}}]
      - {event: count, do: total += 1}
