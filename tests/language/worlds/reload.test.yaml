graph: pack.yaml
steps:
  - set: {kills: 4}
  - save: unpatched
  # The first graph has another file name, and what it creates is compiled again.
  - reload: patched/bigger_pack.yaml
  - send: grow
  - expect:
      log: [wakes with 10, wakes with 20, wakes in armour]
      instances: {pack: 1, bigger_pack: 1, wolf: 3, brittle: 1}
      shared: {kills: 4}
  - load: unpatched
  - broadcast: {event: hit, values: {amount: 5}}
  - {at: wolf#2, expect: {variables: {hp: 17, armour: 2}, instances: {wolf: 2, brittle: 0}}}
