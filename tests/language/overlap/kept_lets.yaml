system: flow
events: {ignored: {n: int}, restarted: {n: int}, quoted: {n: int}, worded: {n: int}}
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
  quoted:
    type: OnEvent
    Output:
      - let `first n` = n
      - {type: Spawn, Retrigger: ignore, Body: [{wait: 1}, {log: "quoted {`first n`}"}]}
  # These steps only have the name of the `let` as a word, so they keep nothing of their start.
  worded:
    type: OnEvent
    Output:
      - let latest = n
      - {type: Spawn, when: latest > 0, Retrigger: ignore, Body: [{wait: 1}, {log: "latest {n}"}]}
