system: market.system.yaml
creates: {Buyer: buyer.yaml}
nodes:
  begin:
    type: OnStart
    Output: [{type: Buyer, number: 1}, {type: Buyer, number: 2}, {type: Stop}]
