extends: flow
types:
  Order: {struct: {dish: string, price: float}}
shared:
  till: 0.0
  served: {type: list<string>}
  closing: false
  keeper: {type: instance}
variables: {name: ""}
events:
  ring: {}
  call: {round: int}
  order: {what: Order, from: instance}
