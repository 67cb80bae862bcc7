# What the game does for a beast. It keeps these variables up to date, too.
extends: flow
variables: {hp: 30, hunger: 0.0, sees_prey: false, at: {type: vec3}, prey: {type: vec3}}
constants: {reach: 2.0, bite: 3}
events: {bitten: {damage: int}}
nodes:
  MoveTo: {kind: latent, inputs: {Target: vec3}, triggers: [Done, Failed]}
  Play: {kind: latent, inputs: {Clip: string}}
