graph: pack.yaml
capacities: {wolf: 2}
steps:
  - send: grow
  - expect: {status: faulted, instances: {pack: 0, wolf: 2}}
  - stop: wolf#1
  - recover
  - send: grow
  - expect: {status: running, instances: {wolf: 2}, errors: []}
