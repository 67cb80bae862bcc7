system: flow
constants: {gold: 10}
variables: {line: Give me gold now, total: 0}
functions:
  bonus: {locals: {sum: gold * 2}, steps: [sum += 1], result: sum}
nodes:
  begin: {type: OnStart, Output: total = bonus() + bonus()}
