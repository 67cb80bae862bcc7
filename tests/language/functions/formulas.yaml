# Formula nodes, called and written as nodes. One may use another, and the graph's variables.
system:
  extends: dataflow
  variables: {gravity: 10.0}
  nodes:
    Square: {kind: formula, inputs: {X: float}, outputs: {Result: X * X}}
    Fall:
      kind: formula
      inputs: {Seconds: float, Scale: {type: float, default: 1}}
      outputs: {Result: Square(Seconds) * gravity / 2 * Scale}
    Split: {kind: formula, inputs: {N: int}, outputs: {Tens: N // 10, Ones: N % 10}}
variables: {X: 3}
nodes:
  digits: {type: Split, N: X * 14}
outputs:
  called: Fall(X + 1)
  scaled: Fall(X, 2)
  swapped: digits.Ones * 10 + digits.Tens
