# What reads time or dt follows them with nothing set, and dt is 0 outside a tick.
system: dataflow
variables: {speed: 2.0}
outputs:
  travelled: time * speed
  stride: dt * speed
