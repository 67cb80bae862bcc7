system: brain.system.yaml
variables: {hp: 100, sees: false}
nodes:
  begin: {type: OnStart, Output: think}
  think:
    type: Selector
    Repeat: true
    Cases:
      - {when: hp < 20, Output: {type: Move, id: flee, To: home}}
      - {when: sees, Output: [{type: Move, id: chase, To: foe}, {type: Log, Message: strike}]}
      - {Output: {type: Wait, id: idle, Duration: 10}}
