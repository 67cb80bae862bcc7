graph: maps.yaml
steps:
  - send: {event: kill, values: {name: wolf}}
  - send: {event: kill, values: {name: wolf}}
  - send: {event: kill, values: {name: boar}}
  - expect: {variables: {kills: {boar: 1, rat: 2, wolf: 2}}}
  - send: tidy
  - expect:
      log: [0 false 3, "[wolf, boar] [2, 1]", wolf=2, boar=1]
      variables: {stock: {sword: {count: 5}}, moods: {angry: [8]}, sizes: {5: 0, 1: 9}}
  - set: {kills: {a: 1, b: 2, c: 3}}
  - send: {event: kill, values: {name: d}}
  - expect: {status: faulted, variables: {kills: {a: 1, b: 2, c: 3}}}
