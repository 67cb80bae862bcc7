# Frozen part of the way through Stunned, while history remembers Aim, beside a layer that waits.
system: state_machine
events: {alarm: {}, hit: {}}
layers:
  Body:
    states:
      Fight:
        history: deep
        transitions: [{to: Stunned, event: hit}]
        states:
          Seek: {transitions: [{to: Aim, event: alarm}]}
          Aim: {enter: {type: Log, Message: aims}}
      Stunned: {transitions: [{to: Fight, after: 2}]}
  Voice:
    states:
      Hum: {enter: {type: Wait, Duration: 3, Done: {type: Log, Message: hums}}}
