# A character sheet. Changing one stat recomputes only what depends on it.
system: dataflow
variables: {strength: 10, weapon: 6.0, armour: 20.0, enraged: false}
nodes:
  base: {type: Expression, Value: weapon + strength / 2}
  rage: {type: Gate, Open: enraged, Value: base * 1.5}
outputs:
  damage: first(rage, base)
  absorbed: armour / (armour + 80)
