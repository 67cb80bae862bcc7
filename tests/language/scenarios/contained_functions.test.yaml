# The graph's own `fee` hides the container's from a test, but not from the container's `taxed`.
functions: market.yaml
use: day
steps:
  - call: fee
  - expect: {result: 100, variables: {gold: 10, "day:sales": 0}}
  - call: {function: taxed, inputs: [5]}
  - expect: {result: 6}
  - set: {"day:sales": 3}
  - call: {function: sell, inputs: [5]}
  - expect: {result: 4, variables: {gold: 21, "day:sales": 4}, events: [sold]}
