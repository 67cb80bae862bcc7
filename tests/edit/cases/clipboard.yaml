A copy has comments and positions:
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
  copy: [[nodes, half], [nodes, half_way], [nodes, go, Output, 1]]
  after: |
    steps:
      - hp = 2
    nodes:
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
    editor:
      nodes:
        half: {x: 100, y: 300}
        half_way: {x: 140, y: 200}

A copy of JSON is plain YAML:
  file: graph.json
  before: |
    {"system": "flow", "variables": {"hp": 1}, "nodes": {"a": {"type": "Log", "Message": "hp", "when": "hp > 1"}}}
  copy: [[nodes, a]]
  after: |
    nodes:
      a: {type: Log, Message: "hp", when: hp > 1}

Pasted cards get free ids, and go on naming each other:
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
    - op: paste
      graph: []
      at: {x: 500, y: 0}
      text: |
        nodes:
          # A copy.
          half_way: {type: Log, was: old, Message: "half is {half}", Output: half_way}
          half: {type: Divide, A: hp, B: 2}
        editor:
          nodes:
            half: {x: 100, y: 300}
            half_way: {x: 140, y: 200}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
      # A copy.
      half_way_2: {type: Log, Message: "half is {half_2}", Output: half_way_2}
      half_2: {type: Divide, A: hp, B: 2}

    editor:
      nodes:
        half: {x: 100, y: 300}
        half_2: {x: 500, y: 100}
        half_way: {x: 140, y: 200}
        half_way_2: {x: 540, y: 0}
  made: [[nodes, half_way_2], [nodes, half_2]]

A pasted OnEvent goes on hearing its event:
  before: |
    system: flow
    events: {hit: {}}
    nodes:
      hit: {type: OnEvent}
  edits:
    - {op: paste, graph: [], text: "hit: {type: OnEvent}"}
  after: |
    system: flow
    events: {hit: {}}
    nodes:
      hit: {type: OnEvent}
      hit_2: {type: OnEvent, Event: hit}
  made: [[nodes, hit_2]]

Steps with no place to go become a card:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: paste, graph: [], text: "- hp = 3\n- {wait: 1}"}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
      steps:
        type: Do
        Output:
          - hp = 3
          - {wait: 1}
  made: [[nodes, steps]]

Anchors are written out:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - &nap {wait: 1}
          - *nap
  edits:
    - {op: paste, graph: [], to: {parent: [nodes, go, Output], index: 1}, text: "- &nap {wait: 2}\n- *nap"}
  after: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - &nap {wait: 1}
          - {wait: 2}
          - {wait: 2}
          - *nap
  made: [[nodes, go, Output, 1], [nodes, go, Output, 2]]

YAML is pasted into JSON:
  file: graph.json
  before: |
    {
      "system": "flow",
      "nodes": {
        "go": {"type": "OnStart"}
      }
    }
  edits:
    - {op: paste, graph: [], to: {parent: [nodes, go, Output]}, text: "wait: .5  # Half"}
  after: |
    {
      "system": "flow",
      "nodes": {
        "go": {"type": "OnStart", "Output": {"wait": 0.5}}
      }
    }
  made: [[nodes, go, Output, 0]]

Prose is refused:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: paste, graph: [], text: Dear Mara}
  refused: "The clipboard holds nothing that can go in a graph."

A heading is pasted too:
  before: |
    system: flow
    nodes:
      go: {type: OnStart}
  edits:
    - {op: paste, graph: [], text: "# Waits\n\nnap: {wait: 1}"}
  after: |
    system: flow
    nodes:
      go: {type: OnStart}
      # Waits
      nap: {wait: 1}
