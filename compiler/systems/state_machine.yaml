id: state_machine
name: State machine
doc: Nested states in parallel layers, with transitions on conditions, events and time.
topology: state_machine
features: {loops: true, hierarchical_states: true, parallel_layers: true}
