Each is as brief as its type allows:
  before: |
    system: flow
    nodes: {}
  edits:
    - {op: declare, owner: [], what: variable, name: speed, type: float}
    - {op: declare, owner: [], what: variable, name: speed, type: list<int>}
    - {op: declare, owner: [], what: constant, name: title, value: {$text: "7"}}
    - {op: declare, owner: [], what: event, name: hit}
    - {op: declare, owner: [events, hit], what: field, name: by, type: float}
    - {op: declare, owner: [], what: function, name: name, type: string}
  after: |
    system: flow
    constants:
      title: "7"
    variables:
      speed: 0.0
      speed_2: {type: list<int>}
    events:
      hit: {by: float}
    functions:
      name: {result: "''"}
    nodes: {}

A new default keeps the type:
  before: |
    system: flow
    variables:
      speed: 1.5  # Metres
      name: Mara
      far: {type: double}
  edits:
    - {op: set, path: [variables, speed], value: 2}
    - {op: set, path: [variables, name, default], value: {$text: int}}
    - {op: set, path: [variables, far, default], value: 3}
  after: |
    system: flow
    variables:
      speed: 2.0  # Metres
      name: "int"
      far: {type: double, default: 3.0}

A new type keeps the default if it fits:
  before: |
    system: flow
    variables:
      a: 3
      b: 3
      c: {type: string, default: x, capacity: 9}
  edits:
    - {op: redeclare, declaration: [variables, a], details: {type: float}}
    - {op: redeclare, declaration: [variables, b], details: {type: bool}}
    - {op: redeclare, declaration: [variables, c], details: {type: int}}
  after: |
    system: flow
    variables:
      a: 3.0
      b: false
      c: {type: int}

A detail comes and goes:
  before: |
    system: flow
    variables: {a: 1, b: {default: 2, doc: Old}}
    events: {hit: {by: int}}
  edits:
    - {op: redeclare, declaration: [variables, a], details: {private: true}}
    - {op: redeclare, declaration: [variables, b], details: {doc: null}}
    - {op: redeclare, declaration: [events, hit, by], details: {default: 4}}
  after: |
    system: flow
    variables: {a: {default: 1, private: true}, b: 2}
    events: {hit: {by: 4}}

A variant gives values and no types:
  file: examples/enemy/variant.yaml
  before: |
    extends: wolf.yaml
    constants: {bite: 9}
  edits:
    - {op: set, path: [variables, hp], value: 80}
    - {op: remove, path: [constants, bite]}
  after: |
    extends: wolf.yaml
    variables:
      hp: 80

A formula in JSON needs its type:
  file: graph.json
  before: |
    {
      "system": "flow",
      "constants": {"top": 10},
      "variables": {"hp": 1}
    }
  edits:
    - {op: set, path: [variables, hp], value: top * 2}
  after: |
    {
      "system": "flow",
      "constants": {"top": 10},
      "variables": {"hp": {"type": "int", "default": "top * 2"}}
    }
