graph: null_model.scxml
steps:
  - expect: {states: Main/c}
