graph: operators.yaml
steps:
  - expect:
      outputs:
        ints: [5, 9, -14, -4, -1, -7]
        reals: [5.5, 9.5, -15, -3.75, -4, -0.5, -7.5]
        int_division: -3.5
        bool_counts: 9
        wraps: -2147483642
        spread: [3, 5, 7]
        by_component: [0, 1, 3.5]
        int_order: [false, true, true, false, false, true]
        real_order: [false, true, true, false, true, true]
        nan_order: [false, false, true]
        vector_equality: [true, true, false]
        logic: [false, false, false, true]
        selected: 7
        first_open: 2
        closed: true
        to_int: [7, -7, 2147483647, 0, 1]
        to_bool: [true, false, true]
        keeps_digits: [true, true, false, true]
        selects_digits: true
        big_literal: 30000000000
