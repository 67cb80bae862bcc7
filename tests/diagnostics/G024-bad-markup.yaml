# In a graph with `markup: true`, a marker is never closed, or closes nothing. To show a bracket,
# write it twice.
# expect: 7:54 this is never closed
system: dialogue
markup: true
nodes:
  begin: {type: OnStart, Output: {type: Text, Text: "[sighs] Fine."}}
