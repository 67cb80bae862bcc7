# A `let` that a trigger skips holds nothing of the call before.
graph: skipped_let.yaml
steps:
  - expect: {log: ["0", "7", "0", "7"]}
