graph: loops_add_no_depth.yaml
steps:
  - expect: {variables: {passes: 2000, wins: 1000}, waiting: [], status: running}
