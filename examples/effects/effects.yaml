# Status effects that stack in three ways. Each dose of poison runs by itself, and a fourth replaces
# the oldest. Stuns wait their turn. Of several slows, only the strongest counts.
system: flow
variables:
  hp: 100
  stunned: false
  speed: 1.0
  slows: {type: list<float>, private: true}
events:
  poison: {damage: int}
  stun: {seconds: float}
  slow: {share: float, seconds: float}
  cure: {}
nodes:
  poison:
    type: OnEvent
    Output:
      type: Spawn
      id: doses
      Retrigger: parallel
      Max: 3
      WhenFull: oldest
      Body: {for: second in 0..4, do: [{wait: 1}, hp -= damage]}
  cure: {type: OnEvent, Output: doses.Stop}
  stun:
    type: OnEvent
    Retrigger: queue
    Max: 2
    WhenFull: ignore
    Output: [stunned = true, {wait: seconds}, stunned = false]
  slow:
    type: OnEvent
    Retrigger: parallel
    WhenFull: ignore
    Output:
      - slows = append(slows, share)
      - speed = 1 - max(slows)
      - {wait: seconds}
      - slows = remove(slows, share)
      - speed = 1 - max(slows)
