# The inputs of a process's items count as its own: a change calls it, and an empty one cancels it.
system:
  id: mixing
  extends: dataflow
  nodes:
    Mixer:
      kind: process
      inputs: {Trim: {type: vec2, optional: true}}
      multiports:
        Tracks: {inputs: {Gain: float}, outputs: {Result: float}}
variables: {drums: 1.0, singing: true}
nodes:
  voice: {type: Gate, Open: singing, Value: 0.5}
  desk: {type: Mixer, Tracks: [{Gain: drums}, {Gain: voice}]}
