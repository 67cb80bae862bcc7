extends: flow
types: {Temper: {enum: [calm, angry]}}
shared: {kills: 0, temper: {type: Temper}, names: {type: list<string>}}
variables: {hp: 10}
events: {hit: {amount: int}, rally: {by: instance}}
nodes: {Howl: {kind: latent}}
