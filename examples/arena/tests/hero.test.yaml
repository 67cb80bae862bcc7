graph: ../graphs/hero.yaml
stubs: {Nearest: {Result: none}}
steps:
  # A potion is not wasted on full health.
  - send: {event: use, values: {slot: 1}}
  - expect: {shared: {bag: {coin: 30, potion: 1, bomb: 1}}}
  # For a moment after one wound, another does nothing.
  - send: {event: hit, values: {damage: 60, status: venom}}
  - send: {event: hit, values: {damage: 60}}
  - advance: 1
  - expect: {variables: {hp: 39, poisoned: true}}
  - send: {event: use, values: {slot: 1}}
  - advance: 5
  - expect: {variables: {hp: 89, poisoned: false}, shared: {bag: {coin: 30, potion: 0, bomb: 1}}}
  - send: {event: use, values: {slot: 1}}
  - expect: {variables: {hp: 89}}
  # Each fork adds a bolt.
  - set: {foes: 1, bag: {fork: 2}, steering: [1, 0]}
  - tick: 1
  - expect: {instances: {bolt: 3}, variables: {velocity: [210, 0]}}
  - send: dash
  - tick: 5
  - expect: {variables: {ghost: true, velocity: [820, 0]}}
  - tick: 10
  # It is too soon for another.
  - send: dash
  - expect: {variables: {ghost: false, velocity: [210, 0]}}
