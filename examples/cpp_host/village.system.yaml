# What the game can do for a villager.
id: village
extends: flow
types:
  Pace: {enum: [stroll, hurry]}
nodes:
  WalkTo:
    kind: latent
    inputs: {Target: vec2, Pace: Pace}
    triggers: [Done, Blocked]
  Distance: {kind: query, inputs: {To: vec2}, outputs: {Result: float}}
