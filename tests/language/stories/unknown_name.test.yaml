doc: A computed Detour can't start a graph that has one itself.
graph: detours.yaml
variables: {next: street}
steps:
  - start: street
  - resume
  - advance: 1
  - resume
  - advance: 1
  - expect:
      status: faulted
      log: [Day 0 at 3., Day 1 at 3., "can't detour to the name: street"]
