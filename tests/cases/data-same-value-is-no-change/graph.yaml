# Changed means a different value: a process isn't called when its input is recomputed to what it was.
system:
  id: signs
  extends: dataflow
  nodes:
    Sign: {kind: process, inputs: {Label: string, Glow: {type: float, optional: true}}}
variables: {coins: 12, lit: false}
nodes:
  glow: {type: Gate, Open: lit, Value: coins * 0.0}
  shop: {type: Sign, Label: "{coins // 10} bags", Glow: glow}
