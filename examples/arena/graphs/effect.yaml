# Something to look at for a moment. It is in the world so that it rewinds with all the rest.
system: arena.system.yaml
variables: {look: {type: Look, default: sparks}, seconds: 0.45}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: StopWatch, id: life, Duration: seconds, Output: age = life.Progress}
      - {type: Stop}
