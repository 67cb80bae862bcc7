system: state_machine
variables: {alarms: 0, enemy: {type: vec2}}
functions:
  is_near: {inputs: {place: vec2}, result: length(place) <= 5}
states:
  Watching: {enter: alarms += 1, transitions: [{to: Alarmed, when: is_near(enemy)}]}
  Alarmed: {}
