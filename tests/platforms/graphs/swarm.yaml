# Floats in a state machine, which a batch runs with SIMD. `push` is set by the host.
system: state_machine
variables:
  push: 0.0
  heading: 0.0
  place: [0, 0, 0]
  energy: 1.0
  mixed: 0
events: {poke: {}}
states:
  Wander:
    enter: heading = random_float(-3, 3)
    tick:
      - heading = heading * 0.99 + push * dt
      - place += vec3(cos(heading), sin(heading), tan(heading / 4)) * dt
      - energy = clamp(energy * 0.97 + push * 0.013, 0, 2)
    transitions:
      - {to: Return, when: length(place) > 0.8}
      - {to: Rest, event: poke, when: energy < 0.5}
  Return:
    tick:
      - heading = atan2(-place.y, -place.x)
      - place = rotate(place, axis_angle(vec3(0, 0, 1), dt)) * 0.9
    transitions: [{to: Rest, after: 0.3}]
  Rest:
    enter: mixed = mixed * 1103515245 + random_int(-1000, 1000)
    tick: energy += sqrt(abs(push)) / 7
    transitions: [{to: Wander, after: 0.15}]
