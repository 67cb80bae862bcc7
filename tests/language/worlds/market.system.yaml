extends: flow
shared: {sold: 0}
nodes:
  Nearest: {kind: query, inputs: {To: instance}, outputs: {Result: instance}}
  Haggle: {kind: latent, triggers: [Done, NoDeal]}
