system:
  extends: dataflow
  nodes: {Worth: {kind: pure, inputs: {Of: int}, outputs: {Result: int}}}
variables: {xs: {type: list<int>, default: [1, 2, 3]}, bonus: 0, scale: 1, open: true}
functions:
  boosted: {inputs: {x: int}, result: x + bonus}
  triangle:
    inputs: {n: int}
    locals: {total: 0}
    steps: {type: For, id: pass, To: n + 1, Body: total += pass.Index * scale}
    result: total
outputs:
  total: sum(x in xs, boosted(x) * scale)
  steps: triangle(length(xs))
  gated: sum(x in xs, Worth(gate(open, x)))
