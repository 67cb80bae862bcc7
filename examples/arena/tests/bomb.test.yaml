# A firebomb kills a crawler while it burns, which counts for the quest, and a brute lives.
graph: ../graphs/hero.yaml
stubs: {Nearest: {Result: none}}
steps:
  - create: ../graphs/trial.yaml
  - create: {graph: ../graphs/enemy.yaml, as: near}
  - create: {graph: ../graphs/brute.yaml, as: big}
  - create: {graph: ../graphs/enemy.yaml, as: far}
  - stubs: {Within: {Result: [near, big]}}
  - send: {event: use, values: {slot: 2}}
  - tick: 1
  - {at: near, expect: {status: finished}}
  - {at: big, expect: {variables: {hp: 37, burning: true}}}
  # This one dies cold.
  - {at: far, send: {event: hit, values: {damage: 8}}}
  - tick: 1
  - expect:
      shared: {foes: 1, journal: {trial: {stage: begun, task: "Slain ablaze, 1 of 30"}}}
