# `Jump` names a graph under `graphs` in the same container.
# expect: 7:58 did you mean 'cellar'?
system: flow
graphs:
  cellar:
    nodes:
      begin: {type: OnStart, Output: {type: Jump, Graph: celar}}
