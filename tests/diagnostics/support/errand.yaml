system:
  id: errands
  extends: flow
  nodes:
    WalkTo: {kind: latent, inputs: {Place: string}, triggers: [Done, Blocked]}
variables: {coins: 6, friends: 2}
events: {order: {}, share: {}}
nodes:
  errand: {type: OnEvent, Event: order, Output: walk}
  walk: {type: WalkTo, Place: The well}
  split: {type: OnEvent, Event: share, Output: coins = coins // friends}
