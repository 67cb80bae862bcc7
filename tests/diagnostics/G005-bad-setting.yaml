# This key takes a name or a number as it is written, and not an expression or a list.
# expect: 6:33 'Event' takes one name
system: flow
events: {hit: {}, miss: {}}
nodes:
  react: {type: OnEvent, Event: [hit, miss]}
