graph: own_command.yaml
stubs: {Command: {Result: 40}}
steps:
  - expect: {variables: {troops: 40}}
