A lone step gets company:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output: {log: Hello}  # Greets
  edits:
    - {op: addStep, to: {parent: [nodes, go, Output], index: 0}, step: {kind: node, type: If}}
  after: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - {if: false, then: []}
          - {log: Hello}  # Greets
  made: [[nodes, go, Output, 0]]

An empty trigger and a missing one:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
      end: {type: OnStop}
  edits:
    - {op: addStep, to: {parent: [nodes, go, Output]}, step: {kind: let}}
    - {op: addStep, to: {parent: [nodes, end, Output]}, step: {kind: assign, variable: hp, operator: "-="}}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output: let value = 0
      end: {type: OnStop, Output: hp -= 1}

A call gets a value for each input:
  before: |
    system: flow
    variables: {hp: 1}
    functions:
      heal: {inputs: {by: int, at: vec2}, steps: hp += by}
    nodes:
      go:
        type: OnStart
        Output:
          - {log: a}
  edits:
    - {op: addStep, to: {parent: [nodes, go, Output]}, step: {kind: call, function: heal}}
  after: |
    system: flow
    variables: {hp: 1}
    functions:
      heal: {inputs: {by: int, at: vec2}, steps: hp += by}
    nodes:
      go:
        type: OnStart
        Output:
          - {log: a}
          - heal(0, vec2(0, 0))
  made: [[nodes, go, Output, 1]]

A card has a free id, its inputs and its wire:
  before: |
    system: flow
    nodes:
      go: {type: OnStart}
      race: {type: Wait, Duration: 1}
  edits:
    - {op: addNode, graph: [], type: Race, from: {parent: [nodes, go, Output]}, at: {x: 10.4, y: -3}}
  after: |
    system: flow
    nodes:
      go: {type: OnStart, Output: race_2}
      race: {type: Wait, Duration: 1}
      race_2:
        type: Race
        Cases:
          - Output: []
          - Output: []

    editor:
      nodes:
        race_2: {x: 10, y: -3}
  made: [[nodes, race_2]]

A data node hides no function:
  before: |
    system: dataflow
    outputs: {level: "min(1, 2)", up: 0}
  edits:
    - {op: addNode, graph: [], type: Min, feeds: {input: [outputs, up]}}
    - {op: addNode, graph: [], type: Not}
  after: |
    system: dataflow
    nodes:
      min_1: {type: Min, A: 0, B: 0}
      not_1: {type: Not, Value: false}
    outputs: {level: "min(1, 2)", up: min_1}

An option:
  before: |
    system: dialogue
    nodes:
      ask:
        type: Selection
        Options:
          - {Text: Yes.}
  edits:
    - {op: addItem, to: {parent: [nodes, ask, Options], index: 0}, values: {Text: {$text: "Why?"}}}
  after: |
    system: dialogue
    nodes:
      ask:
        type: Selection
        Options:
          - {Text: "Why?"}
          - {Text: Yes.}
  made: [[nodes, ask, Options, 0]]

A second graph makes a container:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}

    editor:
      nodes:
        half: {x: 100, y: 300}
        half_way: {x: 140, y: 200}
  edits:
    - {op: addGraph, id: night}
  after: |
    system: flow
    variables: {hp: 1}
    graphs:
      main:
        nodes:
          go: {type: OnStart, Output: [half_way, hp = 2]}
          # Says how much is left.
          half_way: {type: Log, Message: "Half is {half}."}
          half: {type: Divide, A: hp, B: 2}
      night:
        nodes:
          begin: {type: OnStart}

    editor:
      graphs:
        main:
          nodes:
            half: {x: 100, y: 300}
            half_way: {x: 140, y: 200}
  made: [[graphs, night]]

A row has each column that it needs:
  before: |
    system: flow
    tables:
      items: {price: int, rare: false}
  edits:
    - {op: addRow, rows: [data, items], id: rope}
    - {op: addRow, rows: [data, items], id: rope, values: {price: 3}}
  after: |
    system: flow
    tables:
      items: {price: int, rare: false}
    data:
      items:
        rope: {price: 0}
        rope_2: {price: 3}

A data node is no step:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: addStep, to: {parent: [nodes, go, Output]}, step: {kind: node, type: Add}}
  refused: "Add can't be a step, since no trigger starts it. Add it as a card."

An unknown type is refused:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: addNode, graph: [], type: Fly}
  refused: "This graph's system has no node type 'Fly'."

Nothing is added without a system:
  before: |
    system: flo
  edits:
    - {op: addNode, graph: [], type: Wait}
  refused: "'system' is missing or can't be loaded"

Functions stay with the states that they read:
  before: |
    system: state_machine
    functions:
      rests: {result: in_state(Idle)}
    states:
      Idle: {}
  edits:
    - {op: addGraph}
  after: |
    system: state_machine
    graphs:
      main:
        functions:
          rests: {result: in_state(Idle)}
        states:
          Idle: {}
      graph:
        states:
          Idle: {}
