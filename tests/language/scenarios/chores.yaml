system: flow
variables: {swept: 0}
graphs:
  day:
    variables: {rounds: 0}
    nodes:
      begin: {type: OnStart, Output: [rounds += 1, {type: sweep, Rooms: 2}]}
  sweep:
    inputs: {Rooms: 1}
    constants: {pace: 1}
    outputs: {Total: swept}
    nodes:
      begin: {type: OnStart, Output: [{type: Wait, Duration: Rooms * pace}, swept += Rooms]}
