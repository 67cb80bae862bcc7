extends: wolf.yaml
constants: {bite: 9, tax: 5, howls: [Grr, Snap]}
variables: {hp: 40}
