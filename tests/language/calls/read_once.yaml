system:
  extends: flow
  nodes: {Hp: {kind: query, inputs: {Who: int}, outputs: {Result: int}}}
functions:
  hp_of: {inputs: {who: int}, result: Hp(who)}
variables: {sorted: 0, lead: 0}
nodes:
  begin:
    type: OnStart
    Output:
      type: For
      To: 20
      Body: sorted += sort(x in shuffle(list(3, 1, 2)), x) == list(1, 2, 3)
  compare: {type: OnStart, Output: lead = hp_of(1) - hp_of(2)}
