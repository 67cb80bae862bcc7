graph: ../graphs/keeper.yaml
variables: {bag: {coin: 100}}
steps:
  - send: interact
  - resume
  - choose: 1
  # An upgrade costs 30, then 60, and then 90.
  - choose: 4
  - choose: 4
  - expect: {shared: {bag: {coin: 10, haste: 2}, talking: true}}
  - choose: 4
  - expect: {calls: [{inputs: {Text: Come back with 80 more gold.}}]}
  - resume
  - choose: 7
  - choose: 4
  - expect: {shared: {bag: {coin: 10, haste: 2}, talking: false}}
  # She doesn't trade during a fight.
  - set: {phase: fighting}
  - send: interact
  - tick: 1
  - expect: {shared: {talking: false}, variables: {look: nothing}}
