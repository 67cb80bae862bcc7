# A brute has health enough to outlast each effect.
graph: ../graphs/brute.yaml
variables: {at: [500, 0], phase: fighting}
steps:
  - send: {event: hit, values: {damage: 5, status: fire}}
  - expect: {variables: {hp: 50, burning: true}}
  - advance: 1
  # A second flame doesn't stack.
  - send: {event: hit, values: {damage: 0, status: fire}}
  - advance: 2
  - expect: {variables: {hp: 32, burning: false}}
  - send: {event: hit, values: {damage: 0, status: ice}}
  - advance: 4
  # A second chill renews the first.
  - send: {event: hit, values: {damage: 0, status: ice}}
  - advance: 4
  - expect: {variables: {chilled: true}}
  - advance: 1
  - expect: {variables: {chilled: false}, shared: {foes: 1}}
  - send: {event: hit, values: {damage: 32}}
  - tick: 1
  - expect: {status: finished, shared: {foes: 0}, instances: {loot: 1}}
