graph: large-numbers.yaml
steps:
  - expect:
      tolerance: 0
      variables:
        exact: 3000000001
        sum: 6000000003
        shown: 3000000002 0.1
        rough: [4e9, 2e9, 1e5, 2e9, 3e9]
        spot: [4e9, 1]
