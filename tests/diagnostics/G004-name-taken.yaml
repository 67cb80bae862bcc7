# Variables and nodes share one set of names, and an event has the same fields wherever it is
# declared. Rename one of the two.
# expect: 7:3 'door' is already the name of a variable
system: flow
variables: {door: false}
nodes:
  door: {type: OnStart}
