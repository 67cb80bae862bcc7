graph: chores.yaml
use: sweep
inputs: {Rooms: 3}
variables: {swept: 1}
steps:
  - advance: 2
  - expect: {trigger: null}
  - advance: 1
  - expect: {trigger: Done, outputs: {Total: 4}}
