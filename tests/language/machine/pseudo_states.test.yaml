graph: pseudo_states.yaml
steps:
  - send: deep
  - expect: {states: Main/In/B/X, log: first time}
  - send: next
  - send: leave
  - send: shallow
  - expect: {states: Main/In/B/X}
  - send: deep   # It recalls when In was left, and a final state too.
  - expect: {states: Main/In/B/Y, log: []}
  - send: leave
  - send: regions
  - expect: {states: [Main/Pair/Left/Q, Main/Pair/Right]}
  - send: leave
  - send: regions
  - expect: {states: [Main/Pair/Left/P, Main/Pair/Right]}
