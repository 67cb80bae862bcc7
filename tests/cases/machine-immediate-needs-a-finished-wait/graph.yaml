# An update that ends no wait does not try `immediate` transitions, whatever ended on an earlier tick.
system: state_machine
variables: {ready: false}
states:
  Aim:
    enter:
      - {type: Spawn, Body: {type: StopWatch}}
      - {type: Wait, id: windup, Duration: 5}
    tick: windup.Stop
    transitions:
      - {when: ready, do: {type: Log, Message: Reaction first}}
      - {to: Fire, when: ready, immediate: true}
  Fire: {}
