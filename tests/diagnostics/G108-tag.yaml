# YAML reads a leading `!` as a tag, and would drop it from the expression. Write `not`, or quote
# the value.
# expect: 7:12 write 'not' instead
system: dataflow
variables: {grounded: true, alive: true}
outputs:
  falling: !grounded && alive
