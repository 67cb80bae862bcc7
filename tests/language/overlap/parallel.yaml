system: flow
constants: {stacks: 2}
variables: {hp: 100}
events: {poison: {damage: int}, burn: {damage: int}, cure: {}}
nodes:
  doubled: {type: Multiply, A: poisoned.damage, B: 2}
  poisoned:
    type: OnEvent
    Event: poison
    Retrigger: parallel
    Max: stacks
    WhenFull: oldest
    Output:
      - {type: For, id: dose, To: 3, Body: [{type: Wait, Duration: 1}, hp -= poisoned.damage]}
      - {type: Log, Message: "{poisoned.damage} {doubled} {dose.Index}"}
  burnt:
    type: OnEvent
    Event: burn
    Retrigger: parallel
    Max: 3
    Output:
      - {type: Log, Message: first, once: true}
      - {type: Stepper, id: turn, Cases: [{Output: {type: Log, Message: fresh}}, {Output: {type: Log, Message: stale}}]}
      - {type: WaitEvent, Event: cure, Timeout: burnt.damage, TimedOut: []}
      - {type: Log, Message: "cured {burnt.damage}"}
