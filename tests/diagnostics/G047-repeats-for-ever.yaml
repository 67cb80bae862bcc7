# A `Selector` with `Repeat: true` never finishes, so nothing can come after it.
# expect: 8:9 the steps after it never run
system: flow
nodes:
  begin:
    type: OnStart
    Output:
      - {type: Selector, Repeat: true, Cases: [{Output: []}]}
      - {type: Log, Message: Ready}
