id: audio
name: Audio event
doc: Sounds, and the filters that they pass through, steered by variables.
extends: dataflow

types:
  AudioRoute: handle
  Phase: {enum: [start, loop, finish]}

variables:
  phase: {type: Phase, doc: The part of the event that is playing. The host moves it on.}

nodes:
  StartGate:
    kind: formula
    title: Start gate
    category: Phases
    doc: Lets the sounds that it gates play only in the start phase.
    outputs:
      Result:
        value: gate(phase == Phase.start, true)
        doc: True in that phase, and empty outside it.

  LoopGate:
    kind: formula
    title: Loop gate
    category: Phases
    doc: Lets the sounds that it gates play only in the loop phase.
    outputs:
      Result:
        value: gate(phase == Phase.loop, true)
        doc: True in that phase, and empty outside it.

  FinishGate:
    kind: formula
    title: Finish gate
    category: Phases
    doc: Lets the sounds that it gates play only in the finish phase.
    outputs:
      Result:
        value: gate(phase == Phase.finish, true)
        doc: True in that phase, and empty outside it.

  Sound:
    kind: process
    category: Sources
    doc: Plays a clip for as long as its gate is not empty. A change of input adjusts the voice.
    state_bytes: 8
    inputs:
      Gate: &gate {type: bool, multi: true, default: true, doc: It plays while any is not empty.}
      Clip: {type: string, doc: The game's name for the clip.}
      Volume: &volume {type: float, default: 1, min: 0, doc: A factor on the clip's level.}
      Pitch: &pitch {type: float, default: 1, min: 0, doc: A factor on the clip's speed.}
      Delay: &delay {type: float, default: 0, min: 0, doc: The seconds before it begins.}
      Loop: &loop {type: bool, default: false, doc: Whether the clip repeats.}
    outputs: &routed
      Result: {type: AudioRoute, doc: The sound that comes out.}

  SoundPool:
    kind: process
    title: Sound pool
    category: Sources
    doc: As `Sound`, with a clip that the host picks at random each time that the gate opens.
    state_bytes: 8
    inputs:
      Gate: *gate
      Clips: {type: list<string>, doc: The clips to pick from.}
      Volume: *volume
      Pitch: *pitch
      Delay: *delay
      Loop: *loop
    outputs: *routed

  LowPass:
    kind: process
    title: Low-pass
    category: Filters
    doc: Removes what is above the cutoff.
    state_bytes: 8
    inputs:
      Route: &route {type: AudioRoute, multi: true, doc: The first that is not empty goes in.}
      Cutoff: &cutoff {type: float, min: 0, doc: The frequency in hertz.}
      Q: &q {type: float, default: 0.7071, min: 0.01, doc: A higher value is sharper.}
    outputs: *routed

  HighPass:
    kind: process
    title: High-pass
    category: Filters
    doc: Removes what is below the cutoff.
    state_bytes: 8
    inputs:
      Route: *route
      Cutoff: *cutoff
      Q: *q
    outputs: *routed

  BandPass:
    kind: process
    title: Band-pass
    category: Filters
    doc: Keeps only a band around the cutoff.
    state_bytes: 8
    inputs:
      Route: *route
      Cutoff: *cutoff
      Q: *q
    outputs: *routed

  Notch:
    kind: process
    category: Filters
    doc: Removes a band around the cutoff.
    state_bytes: 8
    inputs:
      Route: *route
      Cutoff: *cutoff
      Q: *q
    outputs: *routed

  PeakingEQ:
    kind: process
    title: Peaking EQ
    category: Filters
    doc: Boosts or cuts a band around the cutoff.
    state_bytes: 8
    inputs:
      Route: *route
      Cutoff: *cutoff
      Q: *q
      Gain: &gain {type: float, default: 0, doc: The boost in decibels. Below zero it is a cut.}
    outputs: *routed

  LowShelf:
    kind: process
    title: Low shelf
    category: Filters
    doc: Boosts or cuts what is below the cutoff.
    state_bytes: 8
    inputs:
      Route: *route
      Cutoff: *cutoff
      Q: *q
      Gain: *gain
    outputs: *routed

  HighShelf:
    kind: process
    title: High shelf
    category: Filters
    doc: Boosts or cuts what is above the cutoff.
    state_bytes: 8
    inputs:
      Route: *route
      Cutoff: *cutoff
      Q: *q
      Gain: *gain
    outputs: *routed

  Echo:
    kind: process
    category: Effects
    doc: Repeats the sound, quieter each time.
    state_bytes: 8
    inputs:
      Route: *route
      Delay: {type: float, default: 0.25, min: 0, doc: The seconds between repeats.}
      Feedback: {type: float, default: 0.4, min: 0, max: 1, doc: What each repeat keeps.}
      Mix: &mix {type: float, default: 0.3, min: 0, max: 1, doc: The effect's share of the result.}
    outputs: *routed

  Reverb:
    kind: process
    category: Effects
    doc: Puts the sound in a room.
    state_bytes: 8
    inputs:
      Route: *route
      Decay: {type: float, default: 1.5, min: 0, doc: The seconds that it takes to die away.}
      Damping: {type: float, default: 0.5, min: 0, max: 1, doc: How much faster the highs fade.}
      Mix: *mix
    outputs: *routed

  AudioOutput:
    kind: process
    title: Audio output
    category: Outputs
    doc: Ends a chain, and makes it heard.
    state_bytes: 8
    inputs:
      Route: *route
      Bus: {type: string, default: master, doc: The game's name for the mixer bus.}
