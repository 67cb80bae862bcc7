# It never flees, and bites harder from further away.
graph: dire_wolf.yaml
variables: {hp: 1, sees_prey: true, prey: [2.5, 0, 0]}
steps:
  - expect: {calls: [{type: Play, inputs: {Clip: lunge}}]}
  - resume
  - expect: {events: [{name: bitten, values: {damage: 9}}]}
