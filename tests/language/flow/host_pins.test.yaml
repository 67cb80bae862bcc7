graph: host_pins.yaml
steps:
  - send: play
  - send: play
  - send: duck
  - expect:
      calls:
        - {node: theme, pin: Start, inputs: {Volume: 1}}
        - {node: theme, pin: Duck, inputs: {Volume: 0.25}}
      waiting: [theme]
  - stop
  - expect: {calls: [{node: theme, phase: cancel}], log: [], status: finished}
