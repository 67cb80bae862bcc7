# A graph's `inputs` can't be assigned. Copy the value into a variable, and change that.
# expect: 6:34 'Count' can only be read
system: flow
inputs: {Count: 3}
nodes:
  begin: {type: OnStart, Output: Count -= 1}
