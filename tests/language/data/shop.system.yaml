id: shop
extends: flow
types:
  Mood: {enum: [calm, angry]}
  Stack: {struct: {item: key<items>, count: {type: int, default: 1}}}
  Hero:
    struct: {name: {type: string, capacity: 8}, at: vec2, bag: {type: list<Stack>, capacity: 3}}
tables: {items: {price: int, weight: float, title: {type: string, default: thing}}}
data:
  items:
    rope: {price: 3, weight: 1.5}
    sword: {price: 120, weight: 4, title: Old sword}
constants: {tax: 2}
variables: {gold: 10}
functions:
  taxed: {inputs: {price: int}, result: price + tax}
