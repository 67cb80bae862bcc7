system: {extends: state_machine, shared: {closing: false}}
states:
  Asleep: {transitions: [{to: Awake, after: 2}]}
  Awake: {enter: [{log: mews}, closing = true], exit: {log: leaves}}
