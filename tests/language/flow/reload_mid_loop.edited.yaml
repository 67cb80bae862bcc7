# reload_mid_loop.yaml, after an edit.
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
      List: list(7)
      Body: [{type: Wait, id: pause, Duration: 1}, {type: Log, Message: "{chime.Item} at {rung.pitch}"}]
