system: state_machine
events: {job: {n: int}, note: {}, open: {}}
states:
  Shut: {defer: [job, note], transitions: [{to: Open, event: open}]}
  Open:
    transitions:
      - {event: job, do: {type: Log, Message: "job {event.n}"}}
      - {event: note, do: {type: Log, Message: note}}
