graph: spawn_retrigger.yaml
steps:
  - send: boost
  - advance: 2
  - send: boost
  - expect: {variables: {speed: 15, lit: true, boosts: 2}}
  - advance: 1
  - expect: {variables: {speed: 10, lit: true}}
  - advance: 2
  - expect: {variables: {speed: 10, lit: false}}
