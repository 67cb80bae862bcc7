system: dataflow
types:
  Score: {struct: {points: int}}
variables:
  scores: {type: "map<string, Score>"}
  is_over: false
outputs:
  ranked: sort(entry in scores, -entry.value.points)
  second: collect(entry in scores, entry)[1]
  entries: collect(entry in scores, entry)
  prize: gate(is_over, scores['Ann'])
