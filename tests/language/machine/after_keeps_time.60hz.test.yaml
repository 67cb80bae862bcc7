graph: after_keeps_time.yaml
dt: 1/60
steps:
  - tick: 3300   # 55 s
  - expect:
      variables: {plain: 500, guarded: 500, nested: 500, chosen: 500, mixed: 500, anywhere: 500,
                  left: 500, right: 550}
