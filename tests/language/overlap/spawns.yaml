system: flow
uses: {Echo: echo.yaml}
events: {volley: {}, halt: {}, nest: {}}
nodes:
  volley:
    type: OnEvent
    Event: volley
    Output:
      type: ForEach
      id: each
      List: "['a', 'b', 'c']"
      Body:
        - let word = each.Item + '-'
        - type: Spawn
          id: shots
          Retrigger: parallel
          Body: [{type: Wait, Duration: 3 - each.Index}, word += each.Item, {type: Echo, Word: "{word}"}]
  halt: {type: OnEvent, Event: halt, Output: shots.Stop}
  nest:
    type: OnEvent
    Event: nest
    Retrigger: parallel
    Max: 2
    Output:
      type: For
      id: pass
      To: 2
      Body:
        type: Spawn
        Retrigger: parallel
        Max: 2
        Body: [{type: Wait, Duration: 1}, {type: Log, Message: "{pass.Index}"}]
