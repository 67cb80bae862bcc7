use: errand.yaml
inputs: {Place: mill, Fee: 5}
steps:
  - expect: {trigger: null, waiting: walk, calls: {type: Walk, inputs: {To: mill}}}
  - resume: {node: walk, outputs: {Result: 12}}
  - expect: {trigger: Done, outputs: {Steps: 12, Trips: 1}, variables: {gold: 15, trips: 1}}
  - set: {Fee: 100}
  - start
  - expect: {trigger: null}
  - resume
  - expect: {trigger: Done, outputs: {Trips: 2}, variables: {gold: 115}}
