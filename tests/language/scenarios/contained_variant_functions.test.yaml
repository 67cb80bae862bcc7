functions: dear_market.yaml
use: day
steps:
  - call: {function: sell, inputs: [5]}
  - expect: {variables: {gold: 27}}
