system: state_machine
variables: {threats: {type: list<float>}, alarms: 0}
functions:
  is_unsafe: {result: "any(t in threats, t > 5)"}
  sound_alarm: {steps: "alarms += select(in_state(Alert), 1, 100)"}
states:
  Calm: {transitions: [{to: Alert, when: is_unsafe()}]}
  Alert: {enter: sound_alarm(), transitions: [{to: Calm, when: not is_unsafe()}]}
