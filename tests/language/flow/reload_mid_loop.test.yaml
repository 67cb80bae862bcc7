graph: reload_mid_loop.yaml
steps:
  - send: {event: ring, values: {pitch: 9}}
  - advance: 1
  - reload: reload_mid_loop.edited.yaml
  - advance: 5
  - expect: {log: ["1", 2 at 9, 3 at 9], waiting: []}
