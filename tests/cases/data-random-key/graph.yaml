# Random draws at the start and when Key changes, and not when Min or Max does.
system: dataflow
variables: {round: 1, low: 0.0}
nodes:
  roll: {type: Random, Key: round, Min: low, Max: low + 1}
outputs:
  band: floor(roll)
