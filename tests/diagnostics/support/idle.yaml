system: flow
variables: {coins: 6, friends: 2}
nodes: {}
