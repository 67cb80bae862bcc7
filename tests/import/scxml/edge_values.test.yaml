graph: edge_values.scxml
steps:
  - expect:
      log:
        - NaN NaN NaN
        - 0 4503599627370497
        - -Infinity Infinity 0
        - true false number number
        - undefined false false NaN
        - undefined undefined false
        - number undefined string boolean
