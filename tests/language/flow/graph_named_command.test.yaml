graph: graph_named_command.yaml
steps:
  - start: main
  - expect: {variables: {order: March}}
