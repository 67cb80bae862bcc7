system: brain.system.yaml
inputs: {Lost: false}
exits: [GaveUp]
nodes:
  begin:
    type: OnStart
    Output: [{type: Move, id: walk, To: shop}, {type: Return, Trigger: GaveUp, when: Lost}]
