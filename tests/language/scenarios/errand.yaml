system: armoury.system.yaml
inputs: {Place: inn, Fee: wage}
variables: {trips: 0}
outputs: {Steps: walk.Result, Trips: trips}
nodes:
  begin: {type: OnStart, Output: [trips += 1, walk]}
  walk: {type: Walk, To: "{Place}", Done: [gold += Fee, {type: Return}], Blocked: {type: Return}}
constants: {wage: 1}
