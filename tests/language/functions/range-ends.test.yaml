graph: range-ends.yaml
steps:
  - expect:
      tolerance: 0
      outputs:
        wrapped: [-3, 1, 2]
        wrapped_widely: [-2147418143, -2147483648, 5]
        wrapped_constant: -3
        short_of_max: [0, 0]
        moved: [9, -2147483648, 2147483646]
        unsigned: [2147483647, 2147483647, 2147483647, 5, 2147483647]
        rest: fg
