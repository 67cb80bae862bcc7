# Its system extends the trader's, and it has a `Sign` that is not the trader's. The rest is every
# kind of name and default that C++ would not take as it is.
system:
  extends: trade.system.yaml
  nodes: {Hide: {kind: action, inputs: {What: Stack}}}
types:
  Sign: {struct: {knocks: int}}
  Entity: handle
  union:
    struct:
      class: {type: int, default: -2147483648}
      union: {type: float, default: 1e30}
      速度: {type: double, default: 0.1}
      "🙂": {type: string, default: "\"é\\??/"}
      hit points: {type: float, default: -.inf}
      hit_points: mat2
      slots: {type: list<bool>, default: [true]}
      who: Entity
      sign: {type: Sign, default: {knocks: 3}}
      grid: {type: list<list<int>>, capacity: 2, default: [[1]]}
tables: {default: {n: int}}
data: {default: {new: {n: 1}, None: {n: 2}}}
variables: {odd: {type: union}}
nodes:
  begin: {type: OnStart, Output: {type: Log, Message: "{odd.class}"}}
