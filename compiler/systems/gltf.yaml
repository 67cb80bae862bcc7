id: gltf
name: glTF behaviour graphs
doc: What a KHR_interactivity graph is imported to.
extends: flow
precision: double

types:
  # A reference is an int. Zero is null, a delay's is negative, and any other is RefTo's result.
  Collection:
    enum: [nothing, nodes, animations, cameras, materials, meshes, scenes, skins, lights, textures,
           images, events]

events:
  gltf/done:
    doc: The interpolation or animation that was given this Token has ended.
    token: int
  event/onSelect:
    doc: The user selected a node. The graph passes it on to that node's ancestors.
    selectedNodeIndex: int
    controllerIndex: int
    selectionPoint: vec3
    selectionRayOrigin: vec3
  event/onHoverIn: &hover
    doc: A controller came onto a node, or left it. With hasOther, straight from or to another.
    hoverNodeIndex: int
    controllerIndex: int
    hasOther: bool
    otherNodeIndex: int
  event/onHoverOut: *hover

tables:
  scene:
    doc: The starting value of each property that the graph can reach, by its JSON pointer.
    kind: {type: string, doc: "Its type, as the names of the pointer nodes end."}
    value: {type: list<float>, default: [], doc: Its components; none if it is computed.}
    writable: {type: bool, default: true}

nodes:
  GetBool: &get
    kind: query
    category: Scene
    doc: Reads a property. If there is none of this type, the Result is false, 0 or all nan.
    inputs: &address
      Pointer: {type: string, doc: A JSON pointer with * for each index.}
      Index: {type: int, default: -1}
      Index2: {type: int, default: -1}
      Index3: {type: int, default: -1}
    outputs: {Result: bool, Valid: bool}
  GetInt: {<<: *get, outputs: {Result: int, Valid: bool}}
  GetFloat: {<<: *get, outputs: {Result: float, Valid: bool}}
  GetVec2: {<<: *get, outputs: {Result: vec2, Valid: bool}}
  GetVec3: {<<: *get, outputs: {Result: vec3, Valid: bool}}
  GetVec4: {<<: *get, outputs: {Result: vec4, Valid: bool}}
  GetMat2: {<<: *get, outputs: {Result: mat2, Valid: bool}}
  GetMat3: {<<: *get, outputs: {Result: mat3, Valid: bool}}
  GetMat4: {<<: *get, outputs: {Result: mat4, Valid: bool}}

  SetBool: &set
    kind: action
    category: Scene
    doc: Writes a property, and ends any interpolation of it in silence.
    inputs: {<<: *address, Value: bool}
    triggers: [Output, Error]
  SetInt: {<<: *set, inputs: {<<: *address, Value: int}}
  SetFloat: {<<: *set, inputs: {<<: *address, Value: float}}
  SetVec2: {<<: *set, inputs: {<<: *address, Value: vec2}}
  SetVec3: {<<: *set, inputs: {<<: *address, Value: vec3}}
  SetVec4: {<<: *set, inputs: {<<: *address, Value: vec4}}
  SetMat2: {<<: *set, inputs: {<<: *address, Value: mat2}}
  SetMat3: {<<: *set, inputs: {<<: *address, Value: mat3}}
  SetMat4: {<<: *set, inputs: {<<: *address, Value: mat4}}

  InterpolateFloat: &interpolate
    kind: action
    category: Scene
    doc: Starts to move a property along a cubic Bezier easing. The host sends gltf/done at the end.
    inputs: &motion {<<: *address, Value: float, Duration: float, P1: vec2, P2: vec2, Token: int}
    triggers: [Output, Error]
  InterpolateVec2: {<<: *interpolate, inputs: {<<: *motion, Value: vec2}}
  InterpolateVec3: {<<: *interpolate, inputs: {<<: *motion, Value: vec3}}
  InterpolateVec4: {<<: *interpolate, inputs: {<<: *motion, Value: vec4}}
  InterpolateMat2: {<<: *interpolate, inputs: {<<: *motion, Value: mat2}}
  InterpolateMat3: {<<: *interpolate, inputs: {<<: *motion, Value: mat3}}
  InterpolateMat4: {<<: *interpolate, inputs: {<<: *motion, Value: mat4}}

  StartAnimation:
    kind: action
    category: Animation
    doc: Plays an animation, or plays it anew. The host sends gltf/done at the EndTime.
    inputs: {Animation: int, StartTime: float, EndTime: float, Speed: float, Token: int}
    triggers: [Output, Error]
  StopAnimation:
    kind: action
    category: Animation
    doc: Stops an animation where it is, in silence.
    inputs: {Animation: int}
    triggers: [Output, Error]
  StopAnimationAt:
    kind: action
    category: Animation
    doc: Has a playing animation stop early, and then send gltf/done with this Token instead.
    inputs: {Animation: int, StopTime: float, Token: int}
    triggers: [Output, Error]

  Minimum:
    kind: formula
    category: glTF arithmetic
    doc: The lesser, where -0 is less than 0; nan if either is.
    inputs: {A: float, B: float}
    outputs:
      Result: select(A < B, A, select(B < A, B, select(A == B, select(1 / A < 0, A, B), nan)))
  Maximum:
    kind: formula
    category: glTF arithmetic
    doc: The greater, in the same way.
    inputs: {A: float, B: float}
    outputs:
      Result: select(A > B, A, select(B > A, B, select(A == B, select(1 / A < 0, B, A), nan)))
  Between:
    kind: formula
    category: glTF arithmetic
    doc: Clamps to bounds that may come in either order.
    inputs: {Value: float, A: float, B: float}
    outputs:
      Result: Minimum(Maximum(Value, Minimum(A, B)), Maximum(A, B))
  Remainder:
    kind: formula
    category: glTF arithmetic
    doc: What is left of A / B, with the sign of A.
    inputs: {A: float, B: float}
    outputs:
      Result: sign(A) * (abs(A) % abs(B))
  Power:
    kind: formula
    category: glTF arithmetic
    doc: As pow, but 1 or -1 to a power that is not finite is nan.
    inputs: {A: float, B: float}
    outputs:
      Result: select(abs(A) == 1 and not abs(B) < inf, nan, pow(A, B))
  IntQuotient:
    kind: formula
    category: glTF arithmetic
    doc: A / B, cut toward zero; 0 if B is.
    inputs: {A: int, B: int}
    outputs:
      Result: select(B == 0, 0, select(B == -1, -A, int(A / B)))
  IntRemainder:
    kind: formula
    category: glTF arithmetic
    doc: What IntQuotient leaves; 0 if B is.
    inputs: {A: int, B: int}
    outputs:
      Result: select(B == 0, 0, A - B * IntQuotient(A, B))
  WrappedInt:
    kind: formula
    category: glTF arithmetic
    doc: Cuts toward zero and wraps to 32 bits; 0 unless it is finite.
    inputs: {Value: float}
    outputs:
      Result: int((trunc(Value) % 4294967296.0 + 2147483648.0) % 4294967296.0 - 2147483648.0)
  MagnitudeFloat:
    kind: formula
    category: glTF arithmetic
    doc: The length of a vector of one.
    inputs: {Value: float}
    outputs:
      Result: abs(Value)
  MagnitudeVec2: &magnitude
    kind: formula
    category: glTF arithmetic
    doc: As length, but inf if a component is, and the squares never overflow or vanish.
    inputs: {Value: vec2}
    outputs:
      Result: >-
        select(length(Value) > 1e-140 and length(Value) < inf, length(Value),
               select(is_inf(Value), inf,
                      select(length(Value) > 1, length(Value * 1e-170) * 1e170,
                             length(Value * 1e170) * 1e-170)))
  MagnitudeVec3: {<<: *magnitude, inputs: {Value: vec3}}
  MagnitudeVec4: {<<: *magnitude, inputs: {Value: vec4}}
  IsScale:
    kind: formula
    category: glTF arithmetic
    doc: Whether every component is finite and not zero.
    inputs: {Value: vec3}
    outputs:
      Result: not is_nan(Value / Value)
  IsDecomposable:
    kind: formula
    category: glTF arithmetic
    doc: Whether a matrix only scales, rotates and translates.
    inputs: {Matrix: mat4}
    outputs:
      Result: >-
        length(vec4(Matrix[3], Matrix[7], Matrix[11], Matrix[15] - 1)) < 1e-6 and
        not is_nan(translation_of(Matrix)) and
        abs(determinant(mat3(Matrix)) /
            (scale_of(Matrix).x * scale_of(Matrix).y * scale_of(Matrix).z) - 1) < 1e-3
  IsDuration:
    kind: formula
    category: glTF arithmetic
    doc: Whether it is finite and not negative.
    inputs: {Seconds: float}
    outputs:
      Result: Seconds >= 0 and Seconds < inf
  TimeLeft:
    kind: formula
    category: glTF arithmetic
    doc: The seconds until the clock gets there; 0 once it is within rounding of it.
    inputs: {Until: float}
    outputs:
      Result: select(Until - time > 1e-6, Until - time, 0.0)
  IsCurve:
    kind: formula
    category: glTF arithmetic
    doc: Whether two control points, one after the other, make an easing.
    inputs: {Points: vec4}
    outputs:
      Result: saturate(Points.xz) == Points.xz and not is_nan(Points - Points)
  Bezier:
    kind: formula
    category: glTF arithmetic
    doc: One coordinate of a cubic curve from 0 to 1, given that of its two control points.
    inputs: {Controls: vec2, Along: float}
    outputs:
      Result: Along * (3 * (1 - Along) * lerp(Controls.x, Controls.y, Along) + Along * Along)
  IsWithin:
    kind: formula
    category: glTF arithmetic
    doc: Whether Value is from First to under End.
    inputs: {Value: int, First: int, End: int}
    outputs:
      Result: Value >= First and Value < End
  RefTo:
    kind: formula
    category: glTF arithmetic
    doc: The reference to an item.
    inputs: {Among: Collection, Index: int}
    outputs:
      Result: int(Among) * 0x1000000 + Index
  IndexIn:
    kind: formula
    category: glTF arithmetic
    doc: The index of the item that a reference is to; -1 if it is null or to something else.
    inputs: {Among: Collection, Reference: int}
    outputs:
      Result: >-
        select(Reference > 0 and shift_right(Reference, 24) == int(Among),
               bit_and(Reference, 0xFFFFFF), -1)
