graph: damage.yaml
steps:
  - expect: {outputs: {damage: 11, absorbed: 0.2}}
  - set: {enraged: true, strength: 12}
  - expect: {outputs: {damage: 11}}
  - evaluate
  - expect: {outputs: {damage: 18, absorbed: 0.2}}
