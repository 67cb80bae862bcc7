# The value doesn't convert to the type that is needed here.
# expect: 6:14 expected bool, but this is int
system: dataflow
variables: {ammo: 3}
outputs:
  empty: not ammo
