extends: chores.yaml
constants: {pace: 5}
