graph: expressions.scxml
steps:
  - expect:
      log: [-14, -1, 10000000000.25, -15, "3{12", true, true, false, true, falsy, 7, "later: sums's -7"]
