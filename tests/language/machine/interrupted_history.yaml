# The Jump comes when the layer `second` has been left, and the state around it has not.
system: state_machine
events: {next: {}, leave: {}, back: {}}
variables: {jumps: true}
graphs:
  main:
    layers:
      top:
        states:
          busy:
            transitions: [{to: top/idle, event: leave}]
            layers:
              first: {exit: {type: Jump, Graph: away, when: jumps}}
              second:
                history: shallow
                states:
                  a: {transitions: [{to: b, event: next}]}
                  b: {enter: {type: Log, Message: in b}}
          idle: {}
  away:
    layers:
      top:
        states:
          waiting:
            transitions: [{event: back, do: [jumps = false, {type: Jump, Graph: main}]}]
