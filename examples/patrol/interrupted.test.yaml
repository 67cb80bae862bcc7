graph: patrol.yaml
dt: 0.5
variables: {next: 1}
steps:
  - send: {event: noise, values: {at: [4, 0, 4]}}
  - expect:
      states: [Main/Investigate]
      calls:
        - {node: walk, phase: start}
        - {node: walk, phase: cancel}
        - {node: approach, phase: start, inputs: {Target: [4, 0, 4], Speed: 3}}
  - resume
  - tick: 6
  - expect: {log: [Must have been the wind.], states: [Main/Patrol/Walk]}
  - stubs: {SeesPlayer: {Result: true}}
  - tick: 1
  - expect: {states: [Main/Chase], waiting: []}
  - stubs: {SeesPlayer: {Result: false}}
  - tick: 9
  - expect: {states: [Main/Chase]}
  - tick: 1
  - expect: {states: [Main/Patrol/Walk], variables: {next: 1}}
