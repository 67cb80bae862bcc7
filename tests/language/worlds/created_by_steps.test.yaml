graph: wolf.yaml
variables: {kills: 3}
steps:
  - create: {graph: wolf.yaml, as: alpha, set: {hp: 30}}
  - create: wolf.yaml
  - expect: {log: [wakes with 10, wakes with 30, wakes with 10], instances: {wolf: 3}}
  - {at: alpha, send: {event: hit, values: {amount: 4, from: wolf#3}}}
  - {at: wolf#2, expect: {variables: {hp: 26, foe: 3}}}
  - {at: wolf#3, set: {hp: 50, foe: alpha, kills: 5}}
  - save: before
  - broadcast: {event: hit, values: {amount: 26}}
  # The first instance has gone, and the world goes on.
  - expect: {status: finished, variables: {hp: -16}, shared: {kills: 7}, instances: {wolf: 1}}
  - send: hit
  - tick: 2
  - {at: wolf#3, expect: {status: running, variables: {hp: 24, foe: none}}}
  - load: before
  - expect: {status: running, shared: {kills: 5}, instances: {wolf: 3}}
  - stop: alpha
  - {at: alpha, expect: {status: finished, instances: {wolf: 2}}}
  - {at: wolf#3, expect: {variables: {foe: alpha}}}
