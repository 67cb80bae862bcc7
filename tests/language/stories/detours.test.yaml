doc: A Detour cancels all else, and comes back to its loop and its `let` when nothing is left to do.
graph: detours.yaml
steps:
  - start: street
  - expect: {waiting: [errand, hello], calls: [{node: music, phase: start}, {node: music, phase: cancel}, hello]}
  - resume
  - advance: 1
  - expect: {log: [Day 0 at 3.], waiting: [errand, hello], variables: {shop_visits: 1}}
  - set: {next: door}
  - resume
  - advance: 1
  - expect: {log: [Day 1 at 3.], variables: {shop_visits: 2}}
  - send: knock
  - expect: {log: [Home.], status: running, variables: {street_visits: 0}}
