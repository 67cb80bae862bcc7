extends: enemy.yaml
constants: {health: 14, speed: 62, bite: 4, spits_within: 300, riches: 0.8}
variables: {look: spitter, tint: "#a6e84a", radius: 11}
