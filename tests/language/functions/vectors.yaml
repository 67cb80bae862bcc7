# Vectors and colours: making them, taking them apart, and geometry.
system: dataflow
variables:
  a: [1, 2, 3]
  b: [-2, 0.5, 4]
  p: [3, 4]
  i: 2
  tint: {type: color, default: [0.1, 0.2, 0.3, 0.4]}
nodes:
  made: {type: Vec3, X: i, Z: a.y}
  red: {type: Color, R: 1}
outputs:
  joined: vec4(p, i, 9)
  spread: vec3(i)
  cut: vec2(a)
  padded: vec4(a)
  opaque: color(a)
  from_node: made
  of_node: made.x + made.Result.z + red.a
  swizzled: a.zxy
  channels: vec4(tint.bgr, tint.a)
  indexed: a[i] + a[0]
  replaced: set_item(a, i - 1, 9)
  hex: tint + '#ff0000'
  dot_product: dot(a, b)
  cross_product: cross(a, b)
  cross_2d: cross(p, [1, 2])
  lengths: list(length(a), length_squared(a), distance(a, b), length(-i))
  unit: normalize(p)
  unit_of_zero: normalize(a - a)
  shortened: clamp_length(p, 1)
  short_enough: clamp_length(p, 6)
  projected: project(a, b)
  reflected: reflect(a, [0, 1, 0])
  angles: list(angle_between(a, b), angle_between(a, a), angle_between(a, -a))
  turned: rotate(p, pi / 2)
