id: armoury
extends: flow
types:
  Stack: {struct: {item: key<items>, count: {type: int, default: 1}}}
tables: {items: {price: int}}
data:
  items: {rope: {price: 3}, sword: {price: 120}}
constants: {tax: 2}
variables: {gold: 10}
nodes:
  Hp: {kind: query, inputs: {Who: int}, outputs: {Result: int}}
  Spot: {kind: query, inputs: {At: vec2, Tag: string}, outputs: {Result: bool}}
  Walk: {kind: latent, inputs: {To: string}, outputs: {Result: int}, triggers: [Done, Blocked]}
functions:
  worth: {inputs: {bag: list<Stack>}, result: "sum(s in bag, s.item.price * s.count) + tax"}
  pay: {inputs: {price: int}, steps: gold -= price}
