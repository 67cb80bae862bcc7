system: market.system.yaml
variables: {number: 0, rivals: {type: list<instance>, capacity: 4}}
nodes:
  begin: {type: OnStart, Output: haggle}
  haggle:
    type: Haggle
    Done: [sold += 1, "rivals = [Nearest(self)]"]
    NoDeal: [{log: "{number} leaves"}, {type: Stop}]
