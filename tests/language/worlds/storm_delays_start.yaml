# The starts of the three that it makes are messages, and so can be held up.
system: flow
creates: {Copy: storm_delays_start.yaml}
events: {breed: {}}
nodes:
  breed: {type: OnEvent, Output: [{type: Copy}, {type: Copy}, {type: Copy}]}
