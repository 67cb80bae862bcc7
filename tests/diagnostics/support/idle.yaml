system: flow
variables: {coins: 6, friends: 2}
nodes:
  begin: {type: OnStart, Output: coins += friends}
