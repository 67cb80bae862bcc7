# A [short step](flow.md#short-steps) has one of the words `if`, `for`, `while`, `wait` and `log`.
# `if` needs `then`, and a loop needs `do`.
# expect: 7:40 'i in 0..n' to count
system: flow
variables: {coins: 0}
nodes:
  begin: {type: OnStart, Output: {for: 3, do: coins += 1}}
