# A function or operator doesn't take values of these types together. Convert one of them.
# expect: 6:15 not (vec2, vec3)
system: dataflow
variables: {spot: [1, 2], wind: [0, 0, 1]}
outputs:
  drift: spot + wind
