# One long tick serves every deadline in it, as it does outside a world.
graph: clock.yaml
steps:
  - advance: 3.5
  - expect: {shared: {chimes: 3}}
  - advance: 0.5
  - expect: {shared: {chimes: 4}}
