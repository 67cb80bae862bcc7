graph: ../graphs/wave.yaml
variables: {pause: 0.1}
dt: 0.25
steps:
  - tick: 40
  - expect: {status: running, shared: {foes: 200}, instances: {enemy: 200}}
  - broadcast: routed
  - tick: 2
  - expect: {status: finished, shared: {foes: 0}}
