# The time between two fights, which lasts until the player is ready.
system: arena.system.yaml
creates: {Title: words.yaml}
inputs: {Next: {type: string}}
nodes:
  begin:
    type: OnStart
    Output:
      - phase = resting
      - headline = 'Next - ' + Next
      - hint = 'Visit Mara and press E to trade. Press Enter to open the gates.'
      - {type: WaitEvent, Event: ready, Where: not talking}
      - phase = fighting
      - headline = Next
      - hint = ''
      - {type: Title, label: "{Next}", at: [0, -90], radius: 36, seconds: 2.5}
