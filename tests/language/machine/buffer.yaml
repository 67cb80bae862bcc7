# Only the newest buffered event is kept, with its fields, and only for as long as its buffer.
system: state_machine
variables: {ready: false, power: 0}
events:
  punch: {buffer: 0.5, force: int}
states:
  Idle:
    transitions:
      - {to: Idle, event: punch, when: ready, do: power = power * 10 + event.force}
