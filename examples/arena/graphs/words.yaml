extends: effect.yaml
variables: {look: words, radius: 13, seconds: 1.4, velocity: [0, -22]}
