# Kept events come back in the order of their arrival, with their fields, before newer ones.
system: state_machine
events:
  job: {n: int, what: string}
  note: {at: vec2}
  finish: {}
  quit: {}
  later: {}
states:
  Idle:
    transitions:
      - {to: Busy, event: job, do: {type: Log, Message: "job {event.n} {event.what}"}}
      - {event: note, do: {type: Log, Message: "note {event.at.y}"}}
      - {event: later, do: {type: Log, Message: later}}
  Busy:
    defer: [job, note]
    transitions:
      - {to: Idle, event: finish}
      - {to: Idle, after: 1, do: {type: SendEvent, Event: later}}
      - {to: Away, event: quit}
      - {event: job, when: event.n < 0, do: {type: Log, Message: urgent}}
    states:
      Walking: {transitions: [{to: Working, after: 0.5}]}
      Working: {}
  Away: {transitions: [{to: Idle, event: finish}]}
