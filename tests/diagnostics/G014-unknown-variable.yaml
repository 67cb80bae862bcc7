# `Variable` names one that is declared under `variables`.
# expect: 6:39 did you mean 'health'?
system: flow
variables: {health: 10}
nodes:
  heal: {type: SetVariable, Variable: helth, Value: 10}
