graph: lists.yaml
steps:
  - expect:
      variables: {xs: [3, 4, 5]}
      log:
        - 14 52 3
        - true false true
        - 1 1 -1
        - "[3, 4, 5] [4, 3, 5]"
        - "[1, 1, 3, 4, 5] [apple, fig, pear] [fig, pear, apple] [apple, fig, pear]"
        - "[1, 4] [1, 5] [1, 1, 3, 4, 5]"
        - 2.50 007 [a, b] pear+fig+apple
        - a--b--c <x>
