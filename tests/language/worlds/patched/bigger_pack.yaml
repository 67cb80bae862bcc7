system: ../camp.system.yaml
creates: {Wolf: wolf.yaml, Brittle: ../brittle.yaml}
events: {grow: {}}
nodes:
  begin: {type: OnStart, Output: [{type: Wolf}, {type: Wolf, hp: 20}]}
  grow: {type: OnEvent, Output: [{type: Wolf}, {type: Brittle}]}
