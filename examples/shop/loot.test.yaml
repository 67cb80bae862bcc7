graph: shop.yaml
seed: 1
steps:
  - send: {event: slain, values: {monster: wolf}}
  - expect: {variables: {bag: {pelt: 3}}}
  - set: {bag: {sword: 2, rope: 1}}
  - send: {event: slain, values: {monster: wolf}}
  - expect: {log: [No room for the pelt.], variables: {bag: {sword: 2, rope: 1}}}
