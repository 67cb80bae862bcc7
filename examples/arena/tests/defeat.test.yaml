graph: ../graphs/game.yaml
stubs: {Nearest: {Result: none}}
steps:
  # The gates stay shut while the hero is talking.
  - set: {talking: true}
  - send: ready
  - expect: {shared: {phase: resting}}
  - set: {talking: false}
  - send: ready
  - expect: {shared: {phase: fighting}, instances: {wave: 1}}
  - {at: hero#1, send: {event: hit, values: {damage: 100}}}
  - tick: 1
  - expect: {shared: {phase: lost, headline: You have fallen}}
