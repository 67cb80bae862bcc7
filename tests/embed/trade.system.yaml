id: trade
extends: flow
types:
  Mood: {enum: [calm, angry]}
  Stack: {struct: {item: key<items>, count: {type: int, default: 1}}}
  Hero:
    struct:
      name: {type: string, capacity: 8, default: Mara}
      awake: {type: bool, default: true}
      mood: {type: Mood, default: angry}
      at: {type: vec2, default: [1, 2.5]}
      age: double
      bag: {type: list<Stack>, capacity: 3, default: [{item: sword, count: 2}]}
      titles: {type: list<string>, capacity: 2, item_capacity: 6}
      kills: {type: "map<string, int>", capacity: 2, default: {rat: 3}}
tables: {items: {price: int, scrap: list<Stack>}}
data:
  items:
    rope: {price: 3, scrap: []}
    sword: {price: 120, scrap: [{item: rope, count: 4}]}
events: {gift: {stack: Stack, notes: {type: "map<int, string>", default: {}}}}
nodes:
  Richest: {kind: query, inputs: {Party: list<Hero>}, outputs: {Result: Hero}}
  Tally: {kind: query, inputs: {Grid: list<list<int>>}, outputs: {Result: "map<Mood, int>"}}
  Haggle: {kind: latent, inputs: {Offer: Stack}, outputs: {Result: list<Stack>}}
