# Its `dance` has other fields and types than the bees'. It sleeps for longer than 8 seconds too.
system: {extends: state_machine, include: shared.yaml}
variables: {alarm: {type: double}}
events:
  dance: {steps: double, from: instance}
states:
  Watching:
    transitions:
      - {to: Chasing, event: dance, when: event.steps > 2, do: alarm += event.steps / 3}
      - {to: Resting, when: honey > 2 and alarm > 1}
  Chasing:
    tick: alarm += dt * push / 10
    transitions: [{to: Watching, after: 0.25}]
  Resting:
    enter: [alarm = 0, "finds['rests'] += 1"]
    transitions: [{to: Watching, after: 9}]
