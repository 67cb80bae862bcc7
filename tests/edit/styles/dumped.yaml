# A machine as a tool writes it, with no brackets and with lists that are not indented.
system: state_machine
variables:
  speed: 0.0
states:
  Idle:
    enter:
    - log: Resting.
    transitions:
    - to: Run
      when: speed > 0.1
  Run:
    transitions:
    - to: Idle
      when:
      - speed <= 0.1
      - __stateTime > 1
