# A table's rows may be in a YAML or JSON file, whose path is relative to the file that names it.
# expect: 5:15 can't read
system: flow
tables: {items: {price: int}}
data: {items: lost.yaml}
