system: flow
variables: {speed: 10, boosts: 0, lit: false}
events: {boost: {}}
nodes:
  pick:
    type: OnEvent
    Event: boost
    Output:
      - {type: Spawn, Retrigger: ignore, Body: [speed += 5, {type: Wait, Duration: 3}, speed -= 5]}
      - {type: Spawn, Retrigger: restart, Body: [lit = true, {type: Wait, Duration: 3}, lit = false]}
      - boosts += 1
