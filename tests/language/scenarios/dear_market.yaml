extends: market.yaml
constants: {markup: 3, tax: 2}
