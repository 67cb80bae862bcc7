extends: flow
shared: {kills: 0}
variables: {hp: 10}
events: {hit: {amount: int, from: instance}}
