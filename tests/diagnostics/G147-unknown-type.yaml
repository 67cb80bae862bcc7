# There is no such type. Use a built-in one, or declare it under the system's `types`.
# expect: 5:16 did you mean 'vec3'?
system: flow
variables:
  home: {type: vec33}
nodes: {}
