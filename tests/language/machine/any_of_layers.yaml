system: state_machine
events: {again: {}, rest: {}}
layers:
  Body:
    any: [{to: Body/Legs/Sit, event: rest, after: 2}]
    layers:
      Legs: {states: {Stand: {}, Sit: {}}}
      Arms: {states: {Wave: {transitions: [{to: Body/Legs/Stand, event: again}]}}}
