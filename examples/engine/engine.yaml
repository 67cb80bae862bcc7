# A car's engine. The game sets `rpm` and `indoors`, and the host moves `phase` on.
system: audio

variables:
  rpm: 900.0
  indoors: {default: false, doc: The listener is behind a wall.}

nodes:
  starting: {type: StartGate}
  running: {type: LoopGate}
  stopping: {type: FinishGate}

  starter: {type: Sound, Gate: starting, Clip: engine_start}
  # The clip is of an engine at 1500 rpm.
  pistons: {type: Sound, Gate: running, Clip: engine_loop, Loop: true, Pitch: rpm / 1500}
  shutdown: {type: Sound, Gate: stopping, Clip: engine_stop}

  # One of the three plays at a time, and they share the rest of the chain.
  no_rumble: {type: HighPass, Route: [starter, pistons, shutdown], Cutoff: 20}
  rasp: {type: PeakingEQ, Route: no_rumble, Cutoff: 2500, Gain: "remap(rpm, 900, 6000, 0, 6)"}

  # Outdoors this gate is empty, so the two nodes after it don't exist in the mixer.
  inside: {type: Gate, Open: indoors, Value: rasp}
  wall: {type: LowPass, Route: inside, Cutoff: 400}
  garage: {type: Reverb, Route: wall, Decay: 0.6, Mix: 0.2}

  out: {type: AudioOutput, Route: [garage, rasp], Bus: vehicles}
