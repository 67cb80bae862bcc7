# The graph uses something that its system turns off. Do without it, or turn it on under the
# system's `features`.
# expect: 7:41 ping -> pong -> ping needs the feature 'loops'
system: {id: straight, topology: flow}
nodes:
  ping: {type: Wait, Duration: 1, Done: pong}
  pong: {type: Wait, Duration: 1, Done: ping}
