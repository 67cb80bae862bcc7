# Graphs that never run together keep their waits in the same memory.
system: flow
graphs:
  first:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: Spawn, Body: [{type: Wait, Duration: 2}, {type: Log, Message: cut short}]}
          - {type: Wait, Duration: 1}
          - {type: Jump, Graph: second}
  second:
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: Spawn, Body: [{type: Wait, Duration: 4}, {type: Log, Message: outer}]}
          - {type: errand, Seconds: 2}
          - {type: errand, Seconds: 0.5}
  errand:
    inputs: {Seconds: 0.0}
    nodes:
      begin:
        type: OnStart
        Output:
          - {type: Spawn, Body: [{type: Wait, Duration: Seconds}, {type: Log, Message: "{Seconds}"}]}
          - {type: Wait, Duration: 1}
          - {type: Return}
