# An instance counts as running once it is made, even while its start waits behind a storm.
graph: storm_delays_start.yaml
message_budget: 1
steps:
  - send: breed
  - expect: {errors: storm, instances: {storm_delays_start: 4}}
