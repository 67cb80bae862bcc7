system: armoury.system.yaml
uses: {Errand: errand.yaml}
variables: {gold: 50, trips: 9}
nodes:
  begin:
    type: OnStart
    Output: [{type: Errand, id: first}, {type: Errand, id: second}, trips += second.Trips]
