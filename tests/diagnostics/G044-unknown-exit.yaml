# `Return` fires `Done`, `Failed`, or a trigger that its graph lists under `exits`.
# expect: 5:58 list it under 'exits'
system: flow
nodes:
  begin: {type: OnStart, Output: {type: Return, Trigger: Lost}}
