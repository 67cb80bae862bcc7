# A program's constants and `data:` tables hold at most 256 MiB, and each string or list in them
# takes its full `capacity`. Lower the capacity of the largest column.
# tested by: Emit.RefusesConstantsPastTheLimit
