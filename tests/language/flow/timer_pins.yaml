# Pause keeps what is left, Restart keeps the list around a timer waiting, and Stop rewinds a Tween.
system: flow
variables: {height: 0.0}
events: {pause: {}, play: {}, again: {}, rewind: {}}
nodes:
  begin:
    type: OnStart
    Output:
      - lift.Start
      - {type: Wait, id: delay, Duration: 1}
      - {type: Log, Message: Delayed}
  lift: {type: Tween, From: 2, To: 6, Duration: 1, Output: height = lift.Result}
  paused: {type: OnEvent, Event: pause, Output: [delay.Pause, lift.Pause]}
  played: {type: OnEvent, Event: play, Output: [delay.Start, lift.Start]}
  restarted: {type: OnEvent, Event: again, Output: delay.Restart}
  rewound: {type: OnEvent, Event: rewind, Output: [lift.Stop, height = lift.Result]}
