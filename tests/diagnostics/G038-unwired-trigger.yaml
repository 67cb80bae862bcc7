# The steps after an inline node only run when it fires its main trigger. Here `Blocked` would end
# the patrol for good. Give that trigger steps, or write `Blocked: []` if the list should end.
# expect: 9:31 if this MoveTo fires 'Blocked'
system:
  extends: flow
  nodes: {MoveTo: {kind: latent, triggers: [Done, Blocked]}}
nodes:
  begin: {type: OnStart, Output: patrol}
  patrol: {type: Do, Output: [{type: MoveTo}, {type: Wait, Duration: 1}, patrol]}
