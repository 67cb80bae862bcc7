# A locked door that swings open for whoever has the key, and shuts three seconds later.
system: flow
variables: {has_key: false, angle: 0.0}
events: {interact: {}}
nodes:
  use: {type: OnEvent, Event: interact, Output: check}
  check: {type: If, Condition: has_key, IfTrue: swing, IfFalse: locked}
  locked: {type: Log, Message: The door is locked.}
  swing:
    type: Tween
    From: 0
    To: 90
    Duration: 0.5
    Output: angle = swing.Result
    Done:
      - {type: Log, Message: "Open at {angle} degrees."}
      - {type: Wait, Duration: 3}
      - angle = 0
      - {type: Log, Message: The door shuts.}
