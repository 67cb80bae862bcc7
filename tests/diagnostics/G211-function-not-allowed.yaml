# A dataflow graph draws random numbers only with a Random node, and only a dataflow graph has
# `gate`, `first` and `is_empty`.
# expect: 7:19 use a Random node
system: dataflow
variables: {pitch: 1.0}
outputs:
  varied: pitch + random()
