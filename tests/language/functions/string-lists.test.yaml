graph: string-lists.yaml
steps:
  - expect:
      variables: {bag: [map, key, käse]}
      log:
        - "[map, key, käse] 3 käse [map, key, käse, lantern]"
        - 1 false [map, key]
        - true false
        - lantern
        - oil
  - set: {bag: [a, ""], found: torch}
  - send: pick_up
  - save: slot
  - load: slot
  - expect: {variables: {bag: [a, "", torch]}}
  - set: {found: lantern}
  - send: pick_up
  - expect: {status: faulted}
