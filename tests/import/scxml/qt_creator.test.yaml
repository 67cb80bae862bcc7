graph: qt_creator.scxml
steps:
  - send: never.named
  - send: press.long
  - advance: 0.4
  - send: press
  - advance: 0.4
  - expect: {states: Main/Lit}
  - advance: 0.1
  - expect: {states: Main/Off, events: timeout}
