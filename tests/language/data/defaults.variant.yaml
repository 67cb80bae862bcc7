extends: defaults.yaml
constants: {max_hp: 20}
variables: {half: low}
