# An instance has room for every start that can be under way, so `Max` is a number or a constant. It
# goes with `Retrigger: parallel` or `queue`.
# expect: 8:62 from 1 to 256
system: flow
variables: {stacks: 3}
events: {hit: {}}
nodes:
  hit: {type: OnEvent, Event: hit, Retrigger: parallel, Max: stacks}
