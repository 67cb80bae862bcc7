system: camp.system.yaml
nodes:
  hit: {type: OnEvent, Output: hp = hp // amount}
