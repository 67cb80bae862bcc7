# Failure goes outward through what a node is written in, and a named node is written in nothing.
# expect: 7:47 never reaches the Selector
system: flow
nodes:
  begin:
    type: OnStart
    Output: {type: Selector, Cases: [{Output: flee}]}
  flee: {type: Do, Output: {type: Fail}}
