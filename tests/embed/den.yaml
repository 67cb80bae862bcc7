system: pack.system.yaml
creates: {Wolf: pack/wolf.yaml}
nodes:
  begin: {type: OnStart, Output: [{type: Wolf}, {type: Wolf, hp: 3}]}
