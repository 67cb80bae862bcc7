# Whole numbers that are too large for an int, in each way of asking for a float or a double.
system: flow
variables:
  exact: {type: double}
  sum: {type: double}
  shown: ""
  rough: {type: list<float>}
  spot: [0, 0]
  half: 0.5
nodes:
  begin:
    type: OnStart
    Output:
      - exact = 3000000001
      - sum = 3000000001 * 2 + 1
      - shown = string(double(3000000001) + 1) + " " + string(double(0.1))
      - rough = [4000000000, 4000000000 * half, sqrt(10000000000), 8000000000 / 4, float(3000000000)]
      - spot = [4000000000, 1]
      - {type: Tween, From: 0, To: 4000000000, Duration: 4000000000}
