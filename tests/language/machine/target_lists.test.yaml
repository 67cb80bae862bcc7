graph: target_lists.yaml
steps:
  - expect:
      states: [Main/Both/Left/B, Main/Both/Right/D]
      log: [first, both false, left true false]
  - send: leave
  - send: jump
  - expect: {states: [Main/Both/Left/A, Main/Both/Right/D], log: [both false, left true false]}
  - send: leave
  - send: again
  - expect:
      states: [Main/Both/Left/B, Main/Both/Right/C]
      log: [both false, left true false, default]
