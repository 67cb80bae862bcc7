# No variable, node, enum value or row has this name. Correct it or declare it; a string in an
# expression needs quotes of its own.
# expect: 7:14 did you mean 'speed'?
system: dataflow
variables: {speed: 1.5}
outputs:
  pitch: 2 * sped
