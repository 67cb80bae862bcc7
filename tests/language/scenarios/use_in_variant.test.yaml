graph: slow_chores.yaml
use: sweep
steps:
  - advance: 4
  - expect: {trigger: null}
  - advance: 1
  - expect: {trigger: Done, outputs: {Total: 1}}
