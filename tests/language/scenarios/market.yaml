system: flow
constants: {tax: 1}
variables: {gold: 10}
functions:
  fee: {result: tax}
  taxed: {inputs: {price: int}, result: price + fee()}
graphs:
  night:
    events: {sold: {}}
    variables: {sales: 7}
    nodes:
      begin: {type: OnStart, Output: gold += sales}
  day:
    constants: {markup: 2}
    variables: {sales: 0}
    functions:
      fee: {result: 100}
      sell:
        inputs: {price: int}
        steps: [gold += taxed(price * markup), sales += 1, {type: SendEvent, Event: sold}]
        result: sales
    nodes:
      begin: {type: OnStart, Output: [sell(fee()), {type: Jump, Graph: night}]}
