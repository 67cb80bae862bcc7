graph: container.yaml
steps:
  - start: town
  - advance: 1
  - expect: {variables: {coins: 2}}
  - send: leave
  - advance: 10
  - expect: {log: [Road ends with 2], status: finished}
  - start: town
  - advance: 1
  - expect: {variables: {coins: 4}, status: running}
