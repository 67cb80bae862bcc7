system: flow
variables: {sorted: 0}
nodes:
  begin:
    type: OnStart
    Output:
      type: For
      To: 20
      Body: sorted += sort(x in shuffle(list(3, 1, 2)), x) == list(1, 2, 3)
