graph: long_name.yaml
variables: {player: さくらさくらさくらさくらさくらさくらさく}
steps:
  - expect: {status: running}
