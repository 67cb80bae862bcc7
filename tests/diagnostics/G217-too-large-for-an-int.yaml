# An int is from -2147483648 to 2147483647. A larger whole number is only taken where a float is
# asked for, since it would lose digits unnoticed anywhere else. Say which type you mean.
# expect: 7:48 write double(3000000001)
system: flow
variables: {gold: 0}
nodes:
  begin: {type: OnStart, Output: gold = gold + 3000000001}
