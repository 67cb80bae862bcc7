# Two types have a value of this name, and nothing here says which is meant. Put the type's name
# before it.
# expect: 10:10 write Mood.calm or Sea.calm
system:
  extends: dataflow
  types:
    Mood: {enum: [calm, angry]}
    Sea: {enum: [calm, rough]}
outputs:
  start: calm
