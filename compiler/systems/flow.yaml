id: flow
name: Flow graph
doc: Steps that run when something happens, and can wait. For quests, doors, cutscenes and the like.
topology: flow
features: {loops: true, hierarchical_states: true, parallel_layers: true}
