# An input or column that has no default must be given.
# expect: 5:3 needs the input 'Duration'
system: flow
nodes:
  pause: {type: Wait}
