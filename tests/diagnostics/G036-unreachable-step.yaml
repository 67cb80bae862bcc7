# With `fan_out: false` a bare id never comes back, so a step after it runs only if that node has a
# `when` or `once`.
# expect: 6:41 this step can't be reached
system: dialogue
nodes:
  begin: {type: OnStart, Output: [rich, poor]}
  rich: {type: Text, Text: Come in.}
  poor: {type: Text, Text: Go away.}
