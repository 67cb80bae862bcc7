# An instance holds at most 16 MiB. Lower the `capacity` of its largest strings and lists or its
# `limits`, or keep large data in the game and read it through a host node.
# expect: 1:1 'heights' takes
system: flow
variables:
  heights: {type: list<mat4>, capacity: 65536}
  normals: {type: list<mat4>, capacity: 65536}
  tangents: {type: list<mat4>, capacity: 65536}
  colours: {type: list<mat4>, capacity: 65536}
nodes: {}
