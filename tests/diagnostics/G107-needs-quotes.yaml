# YAML reads a comma, colon or bracket in this value as structure. Put the value in quotes.
# expect: 5:55 quote this value
system: flow
nodes:
  begin: {type: OnStart, Output: {type: Log, Message: Hello, world}}
