# The number is outside what its type, port or setting allows. Use one within the range in the
# message.
# expect: 7:74 must be at most 1
system:
  extends: flow
  nodes:
    Beep: {kind: action, inputs: {Volume: {type: float, max: 1, default: 11}}}
nodes: {}
