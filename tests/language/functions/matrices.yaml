# Matrices, column by column, in double precision. The expected values are NumPy's.
system: {extends: dataflow, precision: double}
variables:
  a: [1, 2, 3]
  b: [-2, 0.5, 4]
  m2: {type: mat2, default: [1, 2, 3, 5]}
  m3: {type: mat3, default: [2, 0, 1, 1, 3, -1, 0, 4, 5]}
  m4: {type: mat4, default: [2, 1, 0, 3, -1, 4, 2, 0, 0, 1, 5, -2, 3, 0, 1, 1]}
nodes:
  q: {type: AxisAngle, Axis: a, Angle: 0.7}
  placed: {type: Compose, Translation: b, Rotation: q, Scale: [2, 3, 4]}
outputs:
  product: m3 * transpose(m3)
  applied: m4 * [1, 2, 3, 4]
  scaled: m2 * 2 + m2
  by_component: multiply_components(m2, m2)
  determinants: list(determinant(m2), determinant(m3), determinant(m4))
  inverse2: inverse(m2)
  inverse3: inverse(m3)
  inverse4: inverse(m4)
  singular: is_nan(inverse(m2 * 0))
  of_columns: mat2(a.xy, b.xy)
  padded: mat4(m2)
  upper: mat3(m4)
  cut: mat2(m3)
  element: m3[5]
  composed: placed
  point: transform_point(placed, a)
  direction: transform_direction(placed, a)
  translation: translation_of(placed)
  rotation: rotation_of(placed)
  scale: scale_of(placed)
  mirrored: scale_of(compose(a, q, [2, -3, 4]))
  far_about_x: rotation_of(compose(a, axis_angle([3, 1, 1], a.z)))
  far_about_y: rotation_of(compose(a, axis_angle([1, 3, 1], a.z)))
  far_about_z: rotation_of(compose(a, axis_angle([1, 1, 3], a.z)))
