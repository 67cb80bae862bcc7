system: flow
uses: {Area: area.yaml}
variables: {dealt: {type: list<int>, capacity: 64}}
events: {key: {code: int}, pause: {}, resume: {}, ask: {}, deal: {}}
nodes:
  floor: {type: Area, Width: 3}
  begin:
    type: OnStart
    Output:
      - {type: WaitEvent, id: typed, Event: key, Where: typed.code == floor}
      - {type: Wait, id: fuse, Duration: 2}
      - {type: Log, Message: "boom {typed.code} {fuse.IsRunning}"}
  pause: {type: OnEvent, Event: pause, Output: fuse.Pause}
  resume: {type: OnEvent, Event: resume, Output: fuse.Resume}
  ask: {type: OnEvent, Event: ask, Output: {type: Log, Message: "{fuse.IsRunning}"}}
  deck:
    type: Stepper
    Mode: shuffle
    Cases: [{Output: "dealt = append(dealt, 0)"}, {Output: "dealt = append(dealt, 1)"}, {when: false}, {Output: "dealt = append(dealt, 2)"}]
  deal:
    type: OnEvent
    Event: deal
    Output:
      - {type: For, To: 60, Body: deck}
      - {type: For, id: at, From: 1, To: 60, Body: {type: Log, Message: twice, when: "dealt[at.Index] == dealt[at.Index - 1]"}}
      - {type: For, id: round, To: 20, Body: {type: Log, Message: unfair, when: "sum(slice(dealt, round.Index * 3, 3)) != 3"}}
      - {type: Log, Message: in order, when: "slice(dealt, 0, 57) == slice(dealt, 3, 57)"}
