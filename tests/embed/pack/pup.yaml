system: ../pack.system.yaml
nodes: {}
