# A latent node hears its other pins while it waits, but a second Start is ignored.
system:
  id: music
  extends: flow
  nodes:
    Track: {kind: latent, pins: [Start, Duck], inputs: {Volume: float}}
variables: {volume: 1.0}
events: {play: {}, duck: {}}
nodes:
  played: {type: OnEvent, Event: play, Output: theme}
  ducked: {type: OnEvent, Event: duck, Output: [volume = 0.25, theme.Duck]}
  theme: {type: Track, Volume: volume, Done: {type: Log, Message: Ended}}
