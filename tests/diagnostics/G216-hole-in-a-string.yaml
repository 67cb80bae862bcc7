# Only an input of type string or text has holes. In an expression, braces are just letters, so
# join the value on with `+`.
# expect: 7:43 write '...' + string(hp)
system: flow
variables: {hp: 10, label: ""}
nodes:
  begin: {type: OnStart, Output: "label = 'hp is {hp}'"}
