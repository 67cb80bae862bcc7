# A guard that walks its waypoints, looks into noises, chases the player, and then carries on from
# the waypoint that it was heading for.
system: guards.system.yaml
variables:
  route: {type: list<vec3>, default: [[0, 0, 0], [10, 0, 0], [10, 0, 10]]}
  next: 0
  suspect: {type: vec3}
any:
  - {to: Chase, when: SeesPlayer()}
states:
  Patrol:
    transitions:
      - {to: Investigate, event: noise, do: suspect = event.at}
    states:
      Walk:
        enter:
          type: MoveTo
          id: walk
          Target: route[next]
          Blocked: {log: "Waypoint {next} is blocked."}
        transitions:
          - to: Rest
            done: true
            do: next = (next + 1) % length(route)
      Rest:
        transitions: [{to: Walk, after: 2}]
  Investigate:
    enter:
      - {type: MoveTo, id: approach, Target: suspect, Speed: 3}
      - {wait: 3, id: look_around}
      - {log: Must have been the wind.}
    transitions: [{to: Patrol, done: true}]
  Chase:
    type: ChasePlayer
    transitions: [{to: Patrol, when: not SeesPlayer(), after: 5}]
