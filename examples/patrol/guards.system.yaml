# What the game can do for a guard.
id: guards
extends: state_machine
events:
  noise: {at: vec3}
nodes:
  MoveTo:
    kind: latent
    doc: Walks to a point.
    inputs: {Target: vec3, Speed: {type: float, default: 1.5, min: 0}}
    triggers: [Done, Blocked]
  SeesPlayer: {kind: query, doc: Whether the player is in sight., outputs: {Result: bool}}
  ChasePlayer: {kind: state, doc: Runs after the player for as long as the state lasts.}
