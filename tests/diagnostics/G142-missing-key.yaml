# A declaration lacks a key that it can't do without. Add the one that the message names.
# expect: 6:5 needs a 'kind'
system:
  extends: flow
  nodes:
    Jump: {inputs: {Height: float}}
nodes: {}
