# The value has no such component. Vectors have x, y, z and w, and colours r, g, b and a.
# expect: 6:15 vec2 has no component 'z'
system: dataflow
variables: {spot: [1, 2]}
outputs:
  depth: spot.z
