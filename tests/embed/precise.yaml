system:
  id: precise
  extends: dataflow
  precision: double
  nodes:
    Ground: {kind: query, inputs: {At: vec3}, outputs: {Result: float}}
variables: {at: [0, 1, 0]}
outputs: {height: at.y - Ground(at)}
