extends: bolt.yaml
constants: {damage: 7, pierces: 1, seconds: 5}
variables: {look: orb, seeks: heroes, status: venom, tint: "#a6e84a"}
