system: state_machine
uses: {Echo: ../overlap/echo.yaml, Area: ../flow/area.yaml}
variables: {width: 1}
events: {leave: {}}
nodes:
  floor: {type: Area, Width: width}
  greet: {type: Do, Output: {type: Log, Message: hello}}
states:
  Calling:
    enter: [greet, {type: Echo, Word: ho}]
    transitions: [{to: Resting, done: true}, {to: Resting, event: leave}]
  Resting:
    enter: greet
    transitions: [{to: Calling, when: floor > 3, do: width = 1}]
