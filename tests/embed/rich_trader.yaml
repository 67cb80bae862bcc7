extends: trader.yaml
variables: {kills: {default: {dragon: 1}}}
