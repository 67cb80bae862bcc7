graph: shop.yaml
steps:
  - send: {event: buy, values: {item: sword, count: 1}}
  - send: {event: buy, values: {item: sword, count: 1}}
  - send: {event: buy, values: {item: potion, count: 2}}
  - send: {event: buy, values: {item: rope, count: 5}}
  - send: {event: buy, values: {item: rope, count: 4}}
  - expect:
      log: [Sold out., Too dear., Too heavy.]
      variables: {gold: 18, bag: {sword: 1, rope: 4}, stock: {rope: 5, potion: 2, sword: 0}}
  - send: {event: sell, values: {item: sword, count: 1}}
  - send: {event: sell, values: {item: gem, count: 1}}
  - expect: {variables: {gold: 78, bag: {rope: 4}, stock: {rope: 5, potion: 2, sword: 1}}}
