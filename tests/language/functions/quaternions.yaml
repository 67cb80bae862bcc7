# Rotations. The expected values are SciPy's.
system: dataflow
variables: {a: [1, 2, 3], b: [-2, 0.5, 4], angle: 0.7, still: {type: quat}}
nodes:
  q: {type: AxisAngle, Axis: a, Angle: angle}
  r: {type: Euler, X: 0.3, Y: -0.8, Z: angle + 0.4}
outputs:
  from_axis: q
  from_euler: r
  product: q * r
  turned: rotate(b, q)
  turned_by_operator: r * b
  opposite: conjugate(q)
  inverted: inverse(q * 2)
  angle_again: rotation_angle(q)
  axis_again: rotation_axis(q)
  no_axis: rotation_axis(still)
  between: list(angle_between(q, r), angle_between(q, -r))
  blended: slerp(q, r, 0.3)
  short_way: slerp(q, -r, 0.3)
  same: slerp(still, still, 0.3)
  shortest: rotation_between(a, b)
  about_face: rotation_between(a, -a) * a
  looking: look_rotation(a, [0, 1, 0])
  looking_along_up: look_rotation(a, a) * [0, 0, 1]
  by_component: multiply_components(quat(a, 4), quat(1, 2, 3, 4))
