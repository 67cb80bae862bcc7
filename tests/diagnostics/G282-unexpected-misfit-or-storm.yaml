# A message's value did not fit its receiver's field, or messages kept causing more until the budget
# ran out. Fix the graphs, or if that is the point of the test, add `expect: {errors: storm}`.
# expect: 7:5 the world met a storm
graph: support/rally.yaml
message_budget: 10
steps:
  - send: ball
