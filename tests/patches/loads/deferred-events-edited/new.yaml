# The events are reordered, one is renamed, and its fields are renamed, widened and added.
system: state_machine
events:
  open: {}
  note: {text: {type: string, default: blank}}
  task: {was: job, pay: {type: int, default: 7}, size: {type: double, was: n}}
states:
  Shut: {defer: [note, {event: task, capacity: 32}], transitions: [{to: Open, event: open}]}
  Open:
    transitions:
      - {event: task, do: {type: Log, Message: "task {event.size} for {event.pay}"}}
      - {event: note, do: {type: Log, Message: "note {event.text}"}}
