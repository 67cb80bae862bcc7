# The file has no such part to test by itself. `functions` takes a graph or system that has functions, and `use` takes a flow graph.
# expect: 3:12 has no 'functions'
functions: support/duel.yaml
