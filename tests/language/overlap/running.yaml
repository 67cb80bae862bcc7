system: flow
events: {overtake: {}, give_up: {}, again: {}}
nodes:
  overtake: {type: OnEvent, Event: overtake, Output: single.Input}
  single:
    type: Spawn
    Retrigger: parallel
    Max: 1
    WhenFull: oldest
    Body:
      - {type: Log, Message: begun}
      - type: Wait
        id: pause
        Duration: 1
        Done: [pause.Stop, single.Input, {type: Log, Message: ended}]
  give_up:
    type: OnEvent
    Event: give_up
    Output:
      type: Together
      id: both
      Cases:
        - Output:
            type: For
            id: job
            To: 3
            Body:
              type: Spawn
              Retrigger: queue
              Body: [{type: Wait, Duration: 1}, both.Stop, {type: Log, Message: "job {job.Index}"}]
  again: {type: OnEvent, Event: again, Output: restarted.Input}
  restarted:
    type: Spawn
    Retrigger: restart
    Body:
      type: Wait
      id: delay
      Duration: 1
      Done: [delay.Stop, restarted.Input, {type: Log, Message: not restarted}]
