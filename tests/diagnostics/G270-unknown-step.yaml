# A scenario's step is one known word, alone or with a value. Start each step with its own dash.
# expect: 5:5 did you mean 'tick'?
graph: support/errand.yaml
steps:
  - tik: 3
