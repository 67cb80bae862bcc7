graph: ../graphs/keeper.yaml
stubs: {Nearest: {Result: none}}
steps:
  - create: ../graphs/hero.yaml
  - set: {player: hero}
  - send: interact
  - resume
  - choose: 2
  - resume
  - choose: 3
  - tick: 1
  - expect: {instances: {moonstones: 1, loot: 0}}
  - set: {phase: fighting}
  - tick: 1
  - {at: loot#1, send: touched}
  - {at: loot#2, send: touched}
  - {at: loot#3, send: touched}
  - expect: {shared: {journal: {moonstones: {stage: begun, task: Found 3 of 4}}}}
  - {at: loot#4, send: touched}
  - set: {phase: resting}
  - send: interact
  - resume
  - at: hero
    expect:
      variables: {hp: 150, max_hp: 150}
      shared: {journal: {moonstones: {stage: rewarded, task: Health raised by 50}}}
      instances: {moonstones: 0}
