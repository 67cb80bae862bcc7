# One of three bangs, thrown back by the street. It has only a start phase, so fire and forget it.
system: audio

nodes:
  starting: {type: StartGate}
  bang: {type: SoundPool, Gate: starting, Clips: [bang_1, bang_2, bang_3], Volume: 0.6}
  thump: {type: LowShelf, Route: bang, Cutoff: 200, Gain: 4}
  street: {type: Echo, Route: thump, Delay: 0.18, Feedback: 0.35}
  out: {type: AudioOutput, Route: street, Bus: vehicles}
