system: state_machine
events:
  hit: {amount: int}
  hit.critical: {amount: int, bonus: int}
  hitch: {}
  key.up: {}
  jump: {}
states:
  Listening:
    transitions:
      - {event: hit, consume: true, do: {type: Log, Message: "hit {event.amount}"}}
      - {event: [key, jump], consume: true, do: {type: Log, Message: input}}
      - {event: "*", consume: true, do: {type: Log, Message: other}}
