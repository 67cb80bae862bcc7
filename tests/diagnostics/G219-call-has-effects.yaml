# A function that changes something outside itself is called as a step, or as the whole right side of
# an assignment or a `let`, so that the order of its effects is plain.
# expect: 9:45 let
system: flow
variables: {ids: 0, next: 0}
functions:
  new_id: {steps: ids += 1, result: ids}
nodes:
  begin: {type: OnStart, Output: next = 1 + new_id()}
