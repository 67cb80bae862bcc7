# A function has too few or too many arguments, or its node lacks an input. Give it those that the
# message names.
# expect: 7:10 clamp(Value, Min, Max)
system: dataflow
variables: {speed: 1.5}
outputs:
  pitch: clamp(speed, 1)
