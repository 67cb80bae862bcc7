# A graph says which system it is written for. Add `system:` with a built-in name or a path.
# expect: 3:1 a graph needs a 'system'
nodes:
  begin: {type: OnStart}
