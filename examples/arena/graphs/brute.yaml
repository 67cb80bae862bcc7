extends: enemy.yaml
constants: {health: 55, speed: 55, bite: 16, charges_within: 190, riches: 1}
variables: {look: brute, tint: "#b57bff", radius: 17}
