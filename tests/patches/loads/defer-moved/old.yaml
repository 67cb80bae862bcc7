system: state_machine
events: {job: {n: int}}
states:
  Busy: {defer: job, transitions: [{to: Idle, after: 9}]}
  Idle: {transitions: [{to: Busy, event: job}]}
