system: flow
events: {say: {line: string}, hush: {}, order: {number: int}, cancel: {}}
nodes:
  said:
    type: OnEvent
    Event: say
    Retrigger: queue
    Max: 3
    WhenFull: ignore
    Output:
      - {type: Fail, when: said.line == 'skip'}
      - {type: Wait, id: reading, Duration: 1}
      - {type: Log, Message: "{said.line}"}
  hush: {type: OnEvent, Event: hush, Output: reading.Stop}
  ordered:
    type: OnEvent
    Event: order
    Output:
      type: Spawn
      id: kitchen
      Retrigger: queue
      Max: 2
      WhenFull: oldest
      Body: [{type: Wait, Duration: 1}, {type: Log, Message: "dish {ordered.number}"}]
  cancel: {type: OnEvent, Event: cancel, Output: kitchen.Stop}
