system: dialogue
nodes:
  begin: {type: OnStart, Output: {type: Effect, Name: shake}}
