# Draws cover their range and stay inside it, and each written call draws once.
system: flow
variables:
  faces: {type: list<int>, default: [0, 0, 0]}
  low: 9.0
  high: -9.0
  total: 0.0
nodes:
  begin:
    type: OnStart
    Output:
      - type: For
        To: 3000
        Body:
          - faces[random_int(0, 3)] += 1
          - low = min(low, random_float(-2, 4))
          - high = max(high, random_float(-2, 4))
          - total += random()
      - type: Log
        Message: "{faces[0] + faces[1] + faces[2]} {min(faces[0], min(faces[1], faces[2])) > 850}"
      - type: Log
        Message: "{low >= -2 and low < -1.9} {high <= 4 and high > 3.9} {abs(total - 1500) < 100}"
      - type: Log
        Message: "{random() != random()} {random_int(5, 5)}"
