system:
  id: forge
  extends: flow
  types:
    Metal: {enum: [iron, gold]}
  nodes:
    Scale: {kind: query, inputs: {Value: float, Times: int}, outputs: {Result: float}}
    Worth: {kind: query, inputs: {Of: Metal}, outputs: {Result: int}}
    Ring: {kind: action, inputs: {Loud: bool}}
variables:
  heat: 1.0
  worth: 0
  rung: 0
  slot: 0
  passes: 3
  bars: {type: list<int>, default: [1, 2, 3]}
events: {strike: {}, echo: {}}
nodes:
  striking:
    type: OnEvent
    Event: strike
    Output:
      - type: For
        From: 0
        To: passes
        Body:
          - heat = Scale(heat, 2)
          - {type: Ring, Loud: heat > 3}
      - worth = Worth(gold) + bars[slot]
  echoing:
    type: OnEvent
    Event: echo
    Output: rung += 1
