# Every evaluation advances all Previous nodes together, and each passes over an empty Value.
system: dataflow
variables: {seen: true}
nodes:
  last: {type: Previous, Value: count, Initial: 0}
  count: {type: Add, A: last, B: 1}
  older: {type: Previous, Value: last, Initial: -1}
  sighting: {type: Gate, Open: seen, Value: count}
  last_seen: {type: Previous, Value: sighting, Initial: 0}
outputs:
  now: count.Result
  two_back: older.Result
  seen_at: last_seen.Result
