extends: smith.yaml
constants: {skill: 3, tax: 0}
variables: {hp: 5, gold: 7}
