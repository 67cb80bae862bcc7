graph: spawns.yaml
steps:
  - send: volley
  - advance: 4
  - expect: {log: [c-c!, b-b!, a-a!]}
  # The used graph's variables start afresh too.
  - send: volley
  - advance: 2
  - send: halt
  - advance: 9
  - expect: {log: [c-c!], waiting: []}
  - send: nest
  - send: nest
  - advance: 1
  - expect: {log: ["0", "1", "0", "1"]}
