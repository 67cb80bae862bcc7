graph: vectors.yaml
steps:
  - expect:
      outputs:
        joined: [3, 4, 2, 9]
        spread: [2, 2, 2]
        cut: [1, 2]
        padded: [1, 2, 3, 0]
        opaque: [1, 2, 3, 1]
        from_node: [2, 0, 2]
        of_node: 5
        swizzled: [3, 1, 2]
        channels: [0.3, 0.2, 0.1, 0.4]
        indexed: 4
        replaced: [1, 9, 3]
        hex: [1.1, 0.2, 0.3, 1.4]
        dot_product: 11
        cross_product: [6.5, -10, 4.5]
        cross_2d: 2
        lengths: [3.7416574, 14, 3.5, 2]
        unit: [0.6, 0.8]
        unit_of_zero: [0, 0, 0]
        shortened: [0.6, 0.8]
        short_enough: [3, 4]
        projected: [-1.0864198, 0.2716049, 2.1728395]
        reflected: [1, -2, 3]
        angles: [0.8588544, 0, 3.1415927]
        turned: [-4, 3]
