graph: strings.yaml
steps:
  - expect:
      outputs:
        size: 7
        joined: "Zoë Åsa!-3"
        part: "ë Å"
        clamped: "sa"
        from_node: "Åsa: -3 {hp}"
        found: [4, -1, 0]
        has: [true, false]
        starts: [true, false, false]
        ends: [true, false, false]
        same: [true, true]
        chosen: "down"
        shown_float: "0.1"
        shown_vector: "[1, 2.5]"
        shown_list: "[true, false]"
        shown_enum: "angry"
        shown_infinity: "-inf"
