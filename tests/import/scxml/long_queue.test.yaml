graph: long_queue.scxml
steps:
  - expect: {status: running, variables: {hits: 81}}
