# An event that a waiting node's `Where` turns down is not taken, and so is kept.
system: state_machine
events: {order: {table: int}}
states:
  Serving:
    defer: order
    enter: [{type: WaitEvent, id: heard, Event: order, Where: heard.table == 2}]
    transitions: [{to: Free, done: true}]
  Free: {transitions: [{event: order, do: {type: Log, Message: "table {event.table}"}}]}
