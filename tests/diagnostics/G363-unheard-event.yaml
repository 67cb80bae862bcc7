# The graph declares an event and neither listens for it nor sends it, so the game's sending it would
# do nothing. Use it, or remove it.
# expect: 5:20 nothing listens for the event 'close'
system: flow
events: {open: {}, close: {}}
nodes:
  opened: {type: OnEvent, Event: open, Output: {type: Log, Message: Creak}}
