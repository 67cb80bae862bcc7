# Frozen with a running total, a random number and a process that the host has begun.
system:
  extends: dataflow
  nodes:
    Play: {kind: process, inputs: {Volume: int}}
variables: {step: 1}
nodes:
  last: {type: Previous, Value: sum, Initial: 0}
  sum: {type: Add, A: last, B: step}
  roll: {type: Random, Key: 0, Min: 0, Max: 1000}
  sound: {type: Play, Volume: step}
outputs: {total: sum, luck: int(roll)}
