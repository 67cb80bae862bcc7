extends: wolf.yaml
constants: {bite: 1, flee_below: 8, laziness: 0.9}
variables: {hp: 8}
