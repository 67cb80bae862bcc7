system: {extends: flow, shared: {chimes: 0}}
nodes:
  begin:
    type: OnStart
    Output: {for: i in 0..4, do: [{wait: 1}, {log: chime}, chimes += 1]}
