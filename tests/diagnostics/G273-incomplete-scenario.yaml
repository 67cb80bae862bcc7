# A scenario that `gsgc test` runs must name its graph, and `send` must name its event.
# expect: 3:1 names no graph
steps:
  - tick: 1
