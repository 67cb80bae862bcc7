system: flow
constants: {bite: 3}
nodes:
  begin: {type: OnStart, Output: {type: Log, Message: "{bite}"}}
