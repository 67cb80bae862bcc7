# Dataflow graphs in a container share variables; only the running one evaluates, and leaving it cancels its processes.
system:
  id: scenes
  extends: dataflow
  nodes:
    Music: {kind: process, inputs: {Volume: float}}
variables: {volume: 1.0}
graphs:
  menu:
    nodes:
      theme: {type: Music, Volume: volume}
  battle:
    nodes:
      theme: {type: Music, Volume: volume * 2}
