doc: A Jump forgets the way back, and counts a visit to the graph that was waiting.
graph: detours.yaml
variables: {next: exit}
steps:
  - start: street
  - resume
  - advance: 1
  - resume
  - advance: 1
  - expect: {log: [Day 0 at 3., Day 1 at 3.], variables: {street_visits: 1}}
  - advance: 1
  - expect: {log: [], waiting: []}
