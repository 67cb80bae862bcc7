# It sleeps through a hunger that would move a wolf, and flees at the first scratch.
graph: cub.yaml
variables: {hunger: 0.8}
steps:
  - expect: {calls: [{type: Play, inputs: {Clip: sleep}}], variables: {hp: 8}}
  - set: {hp: 7}
  - tick: 1
  - expect: {calls: [{type: Play, phase: cancel}, {type: MoveTo, inputs: {Target: [0, 0, 0]}}]}
