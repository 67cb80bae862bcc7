extends: effect.yaml
variables: {look: ring}
