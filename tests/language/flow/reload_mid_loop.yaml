# After a reload, a loop goes on with the list that it began with, and new steps see the old event.
system: flow
events:
  ring: {pitch: int}
nodes:
  rung:
    type: OnEvent
    Event: ring
    Retrigger: ignore
    Output:
      type: ForEach
      id: chime
      List: list(1, 2, 3)
      Body: [{type: Wait, id: pause, Duration: 1}, {type: Log, Message: "{chime.Item}"}]
