# The active state no longer defers what it kept, so that is offered before the next event.
system: state_machine
events: {job: {n: int}}
states:
  Busy: {transitions: [{event: job, do: {type: Log, Message: "job {event.n}"}}, {to: Idle, after: 9}]}
  Idle: {defer: job}
