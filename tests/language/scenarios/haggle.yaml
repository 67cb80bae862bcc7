system: flow
inputs: {Offer: 0}
exits: [Insulted]
outputs: {Result: Offer * 2}
events: {deal: {}}
nodes:
  begin:
    type: OnStart
    Output:
      - {type: If, Condition: Offer < 0, IfTrue: {type: Return, Trigger: Insulted}}
      - {type: If, Condition: Offer < 5, IfTrue: {type: Fail}}
      - {type: SendEvent, Event: deal}
