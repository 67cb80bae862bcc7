# A deferred event keeps fields of every shape.
system: state_machine
types:
  Mood: {enum: [calm, angry]}
  Stack: {struct: {name: string, count: int}}
variables: {stack: {type: Stack}, tags: {type: list<string>}, prices: {type: "map<string, int>"}, mood: {type: Mood}}
events:
  give: {stack: Stack, tags: list<string>, prices: "map<string, int>", mood: Mood}
  next: {}
states:
  Busy: {defer: give, transitions: [{to: Idle, event: next}]}
  Idle:
    transitions:
      - to: Busy
        event: give
        do: [stack = event.stack, tags = event.tags, prices = event.prices, mood = event.mood]
