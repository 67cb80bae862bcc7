# Each use is a copy of the graph, so a graph can't use itself, even through others. In a container,
# `Jump` can go back to a graph.
# expect: 11:45 greet -> haggle -> greet
system: flow
graphs:
  greet:
    nodes:
      begin: {type: OnStart, Output: {type: haggle}}
  haggle:
    nodes:
      begin: {type: OnStart, Output: {type: greet}}
