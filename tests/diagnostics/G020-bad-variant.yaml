# A graph with `extends` can only give other values to the constants and variables of the graph that
# it extends. Declare anything new in that graph.
# expect: 5:13 did you mean 'bite'?
extends: support/wolf.yaml
constants: {bit: 9}
