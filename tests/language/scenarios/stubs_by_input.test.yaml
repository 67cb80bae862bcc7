graph: stubs_by_input.yaml
stubs:
  Hp: [{when: {Who: 1}, Result: 10}, {when: {Who: 2}, Result: 20}, {Result: 50}]
  Spot: [{when: {At: [1, 2], Tag: orc}, Result: true}, {}]
  walk:
    - {when: {To: moat}, trigger: Blocked}
    - {when: {To: gate}, Result: 7}
steps:
  - expect: {log: [10 20 50, true false]}
  - send: {event: walk, values: {to: moat}}
  - expect: {log: blocked}
  - send: {event: walk, values: {to: gate}}
  - expect: {waiting: walk}
  - resume
  - expect: {log: 7 steps}
