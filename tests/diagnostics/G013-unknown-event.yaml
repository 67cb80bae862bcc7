# An event is declared under `events`, in the graph or its system, before it is sent or heard.
# expect: 6:31 did you mean 'interact'?
system: flow
events: {interact: {}}
nodes:
  use: {type: OnEvent, Event: interakt}
