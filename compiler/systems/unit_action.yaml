id: unit_action
name: Unit action
doc: A character controller. The host sets input, ground and velocity, and states move the unit.
extends: state_machine

variables:
  move_input: {type: vec2, doc: "Where the player steers: right and forward, at most 1 long."}
  look_input: {type: vec2, doc: "Where the player aims: right and forward."}
  grounded: {default: true, doc: Whether the unit stands on something.}
  ground_normal: {default: [0, 1, 0], doc: The direction that the ground faces.}
  velocity: {type: vec3, doc: "In metres a second, with y up."}

nodes:
  Animate:
    kind: state
    category: Animation
    doc: Plays a clip for as long as the state is active.
    inputs: &animation
      Clip: {type: string, doc: The game's name for the clip.}
      Speed: {type: float, default: 1, min: 0, doc: A factor on the clip's speed.}
      Blend: {type: float, default: 0.1, min: 0, doc: The seconds over which it fades in.}
      Loop: {type: bool, default: false, doc: Whether the clip repeats.}

  PlayAnimation:
    kind: action
    title: Play animation
    category: Animation
    doc: Starts a clip, and goes on at once.
    inputs: *animation

  Move:
    kind: action
    category: Motion
    doc: Steers the unit along the ground for this tick, and leaves its vertical speed alone.
    inputs:
      Direction: {type: vec2, doc: "Right and forward, at most 1 long."}
      Speed: {type: float, min: 0, doc: The metres a second at full tilt.}
      Acceleration:
        type: float
        default: inf
        min: 0
        doc: The most that the velocity changes in a second.

  Turn:
    kind: action
    category: Motion
    doc: Turns the unit toward a direction for this tick.
    inputs:
      Direction: {type: vec2, doc: Right and forward. Zero leaves the unit as it faces.}
      Speed: {type: float, default: 720, min: 0, doc: The most degrees a second.}

  ApplyImpulse:
    kind: action
    title: Apply impulse
    category: Motion
    doc: Adds to the unit's velocity at once, as for a jump or a knock back.
    inputs:
      Impulse: {type: vec3, doc: "In metres a second, with y up."}
