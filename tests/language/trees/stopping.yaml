system: flow
events: {at_once: {}, after_a_wait: {}, outer: {pause: bool}, halt: {}, brief: {}}
nodes:
  at_once:
    type: OnEvent
    Retrigger: ignore
    Output:
      type: Selector
      id: first
      Repeat: true
      Cases: [{Output: [{type: Log, Message: dies}, first.Stop, {type: Log, Message: falls}]}]
  after_a_wait:
    type: OnEvent
    Retrigger: ignore
    Output:
      type: Selector
      id: second
      Repeat: true
      Cases: [{Output: [{type: Wait, Duration: 1}, second.Stop, {type: Log, Message: falls}]}]
  outer:
    type: OnEvent
    Output:
      type: Spawn
      id: third
      Retrigger: ignore
      Body:
        type: Selector
        Repeat: true
        Cases: [{Output: [{wait: 1, when: pause}, {log: dies}, third.Stop, {log: falls}]}]
  halt: {type: OnEvent, Output: third.Stop}
  # Nothing here can wait, and the steps after the Selector are given up all the same.
  brief:
    type: OnEvent
    Output:
      - for: i in 0..2
        do:
          - type: Selector
            id: fourth
            Cases: [{Output: [fourth.Stop, {log: falls}]}]
            Done: {log: done}
            Failed: []
          - log: next
      - log: after
