# A variable hides an event's field of the same name, and the steps never read the field.
# expect: 7:42 write spot.target for the field
system: flow
variables: {target: 0}
events: {spot: {target: int}}
nodes:
  spot: {type: OnEvent, Output: target = target}
