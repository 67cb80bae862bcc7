# An input of type string or text takes text, but this reads like an expression. Put it in a hole
# to show its value, or in quotes to show the words.
# expect: 9:34 write "{hp}" for its value
system: flow
variables: {hp: 10}
nodes:
  begin:
    type: OnStart
    Output: {type: Log, Message: hp}
