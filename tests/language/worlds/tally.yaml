system: camp.system.yaml
creates: {Wolf: wolf.yaml}
functions:
  score: {inputs: {each: int}, result: kills * each}
  is_alive: {inputs: {who: instance}, result: is_running(who)}
nodes: {}
