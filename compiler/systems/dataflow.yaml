id: dataflow
name: Dataflow graph
doc: Outputs computed from variables, of which only the part that a change reaches runs again.
topology: dataflow
features: {loops: true, hierarchical_states: true, parallel_layers: true}
