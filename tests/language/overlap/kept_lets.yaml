system: flow
events: {ignored: {n: int}, restarted: {n: int}}
nodes:
  ignored:
    type: OnEvent
    Output:
      - let kept = n
      - type: Spawn
        Retrigger: ignore
        Body: [{type: Wait, Duration: 1}, {type: Log, Message: "ignore {kept}"}]
  restarted:
    type: OnEvent
    Output:
      - let kept = n
      - type: Spawn
        when: kept > 0
        Retrigger: restart
        Body:
          - {type: Spawn, Body: [{type: Wait, Duration: 1}, {type: Log, Message: inner}]}
          - {type: Wait, Duration: 1}
          - {type: Log, Message: "restart {kept}"}
