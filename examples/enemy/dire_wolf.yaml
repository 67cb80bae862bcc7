extends: wolf.yaml
constants: {bite: 9, reach: 3, flee_below: 0}
variables: {hp: 80}
