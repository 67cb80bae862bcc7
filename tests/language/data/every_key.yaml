system: flow
types: {Letter: {enum: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q]}}
variables:
  seen: {type: "map<Letter, int>", default: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1}}
events: {see_one: {letter: Letter}}
nodes:
  see_one: {type: OnEvent, Output: "seen[letter] += 1"}
