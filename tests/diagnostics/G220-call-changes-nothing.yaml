# A function gets copies of its arguments, so assigning an input changes nothing for the caller. Give
# the new value as its `result`, and assign that.
# expect: 9:34 changes nothing outside itself
system: flow
variables: {hp: 1}
functions:
  twice: {inputs: {x: int}, steps: x *= 2}
nodes:
  begin: {type: OnStart, Output: twice(hp)}
