graph: lists.yaml
steps:
  - expect:
      outputs:
        sizes: [3, 2, 0, 5]
        picked: 32
        appended: [5, 8, 13, 21]
        inserted: [5, 6, 8, 13]
        inserted_last: [5, 8, 13, 6]
        replaced: [5, 0, 13]
        removed_at: [8, 13]
        removed: [5, 13]
        not_removed: [5, 8, 13]
        found: [2, -1, 1]
        has: [true, false, true]
        same: [true, false, true]
        mixed: [1, 0.5]
        enums: ["angry", "calm"]
        position: 1
