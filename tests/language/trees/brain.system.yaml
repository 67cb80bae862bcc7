id: brain
extends: flow
nodes:
  Move: {kind: latent, inputs: {To: string}, triggers: [Done, Failed]}
