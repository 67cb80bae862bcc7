graph: ../graphs/boss.yaml
steps:
  - advance: 1.6
  - expect: {states: Main/Alive/Stalking, instances: {spit: 18}}
  - send: {event: hit, values: {damage: 2000}}
  - tick: 1
  - expect: {states: Main/Alive/Brooding/Hatch, instances: {enemy: 16}, shared: {foes: 17}}
  - send: {event: hit, values: {damage: 2000}}
  - tick: 1
  - expect: {states: Main/Alive/Raging/Aim, shared: {headline: The Brood Queen rages}}
  - advance: 1
  - expect: {states: Main/Alive/Raging/Charge}
  # Her young die with her.
  - send: {event: hit, values: {damage: 2000}}
  - tick: 2
  - expect: {states: Main/Dead, shared: {foes: 0}}
  - advance: 2
  - expect: {status: finished}
