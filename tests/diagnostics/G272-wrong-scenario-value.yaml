# The value does not fit the variable, port or setting. Scenarios take literals, and convert nothing.
# expect: 4:20 'coins' takes a whole number
graph: support/errand.yaml
variables: {coins: 2.5}
