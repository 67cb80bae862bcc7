# Neither the library nor the system has a function of this name. `gsgc nodes` lists them.
# expect: 6:10 did you mean 'clamp'?
system: dataflow
variables: {speed: 1.5}
outputs:
  pitch: clamb(speed, 0, 1)
