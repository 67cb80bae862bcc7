graph: shop.yaml
variables: {gold: 20}
stubs: {Price: {Result: 3}}
steps:
  - send: {event: buy, values: {count: 2}}
  - expect: {variables: {gold: 14}, events: [{name: sold, values: {cost: 6}}], calls: []}

  - doc: Each handle is fresh, and a node's own stub wins over its type's.
    send: call
  - send: call
  - expect: {variables: {clerk: 2}, calls: [Summon, summon], events: []}
  - stubs: {Summon: {Result: 9}, summon: {trigger: Failed}}
  - send: call
  - expect: {variables: {clerk: 2}, log: Nobody came}

  - send: leave
  - save: walking
  - resume: {trigger: Blocked}
  - expect: {log: [Blocked], waiting: [], calls: [{type: Walk, phase: start}]}
  - load: walking
  - reload: shop.yaml
  - expect: {waiting: [walk]}
  - resume: {node: walk, outputs: {Result: 12}}
  - expect: {variables: {paces: 12}}

  - doc: A stub with a trigger ends a latent node at once.
    stubs: {Walk: {trigger: Done, Result: 5}}
  - send: leave
  - expect: {variables: {paces: 5}, waiting: []}

  - send: talk
  - expect: {options: [haggle, Farewell]}
  - choose: haggle
  - send: talk
  - expect: {options: [bye]}
  - choose: 1
  - expect: {log: [Bye], variables: {gold: 15, weight: 1000.009}}
  - stop
  - expect: {log: [Closed], status: finished}
