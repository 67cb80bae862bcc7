Steps move with their comments:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          # First
          - hp = 1
          - if: hp > 0
            then: hp = 2  # Second
          - hp = 3
  edits:
    - {op: move, things: [[nodes, go, Output, 0]], to: {parent: [nodes, go, Output, 1, IfFalse]}}
    - {op: move, things: [[nodes, go, Output, 0, IfTrue, 0]], to: {parent: [nodes, go, Output]}}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - if: hp > 0
            then: []
            else:
              # First
              - hp = 1
          - hp = 3
          - hp = 2  # Second

A gap is counted before the move:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - hp = 0
          - hp = 1
          - hp = 2
          - hp = 3
  edits:
    - {op: move, things: [[nodes, go, Output, 2], [nodes, go, Output, 0]], to: {parent: [nodes, go, Output], index: 2}}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - hp = 1
          - hp = 0
          - hp = 2
          - hp = 3
  made: [[nodes, go, Output, 1], [nodes, go, Output, 2]]

A wait that becomes a card takes the steps after it:
  before: |
    system: flow
    variables: {hp: 1}
    events: {hit: {by: int}}
    nodes:
      hit:
        type: OnEvent
        Retrigger: ignore
        Output:
          - hp -= 1
          # Time to dodge.
          - {wait: 1}
          - hp -= by
      end: {type: OnStop}
  edits:
    - {op: extract, steps: [[nodes, hit, Output, 1]], id: later, at: {x: 5, y: 6}}
  after: |
    system: flow
    variables: {hp: 1}
    events: {hit: {by: int}}
    nodes:
      hit:
        type: OnEvent
        Retrigger: ignore
        Output:
          - hp -= 1
          - later
      # Time to dodge.
      later: {type: Wait, Duration: 1, Done: hp -= hit.by}
      end: {type: OnStop}

    editor:
      nodes:
        later: {x: 5, y: 6}
  made: [[nodes, later]]

Steps that become a card and steps again are as they were:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - hp = 0
          # Then
          - hp = 1
          - hp = 2  # Last
  edits:
    - {op: extract, steps: [[nodes, go, Output, 1], [nodes, go, Output, 2]], at: {x: 5, y: 6}}
    - {op: inline, node: [nodes, steps]}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - hp = 0
          # Then
          - hp = 1
          - hp = 2  # Last

A card becomes a step with its id:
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
    - {op: inline, node: [nodes, half_way]}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          # Says how much is left.
          - {type: Log, id: half_way, Message: "Half is {half}."}
          - hp = 2
      half: {type: Divide, A: hp, B: 2}

    editor:
      nodes:
        half: {x: 100, y: 300}
  made: [[nodes, go, Output, 0]]

A step that reads a let stays in its list:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - let n = 1
          - hp = n
  edits:
    - {op: extract, steps: [[nodes, go, Output, 1]]}
  refused: "That would break the graph: 'n' is not a variable or a node"

A card with two wires stays a card:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - nap
          - nap
      nap: {type: Do}
  edits:
    - {op: inline, node: [nodes, nap]}
  refused: "'nap' can become a step only if one wire starts it, and 2 do."

Deleting a card takes its wires and position:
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
    - {op: delete, things: [[nodes, half_way]]}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: hp = 2}
      half: {type: Divide, A: hp, B: 2}

    editor:
      nodes:
        half: {x: 100, y: 300}

An expression that does more than name what is deleted shows its error:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: delete, things: [[nodes, half], [variables, hp]]}
  after: |
    system: flow
    nodes:
      go: {type: OnStart, Output: half_way}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
  error: "'half' is not a variable or a node"

Deleting a field takes it from those who send it:
  before: |
    system: flow
    events: {hit: {by: int}}
    nodes:
      go:
        type: OnStart
        Output:
          - {type: SendEvent, Event: hit, by: 2}
  edits:
    - {op: delete, things: [[events, hit, by]]}
  after: |
    system: flow
    events: {hit: {}}
    nodes:
      go:
        type: OnStart
        Output:
          - {type: SendEvent, Event: hit}

Unfolding the last card leaves no block:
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
        go: {folded: true}
  edits:
    - {op: fold, things: [[nodes, go]], folded: false}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}

The block keeps what other tools put there:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
    editor: {zoom: 2}
  edits:
    - {op: place, cards: [{thing: [nodes, go], at: {x: 1, y: 2}}, {thing: [nodes, gone], at: {x: 1, y: 2}}]}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
    editor:
      nodes:
        go: {x: 1, y: 2}
      zoom: 2

The block goes after the last comment:
  before: |
    system: flow
    nodes:
      go: {type: OnStart}
    # The end.
  edits:
    - {op: fold, things: [[nodes, go]], folded: true}
  after: |
    system: flow
    nodes:
      go: {type: OnStart}
    # The end.

    editor:
      nodes:
        go: {folded: true}

Blank lines at the end outlast the block:
  before: "system: flow\nnodes:\n  go: {type: OnStart}\n\n\n"
  edits:
    - {op: fold, things: [[nodes, go]], folded: true}
    - {op: fold, things: [[nodes, go]], folded: false}
  after: "system: flow\nnodes:\n  go: {type: OnStart}\n\n\n"

An empty trigger keeps its comment:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output: {log: Bye}  # Last
      end:
        type: OnStop
        Output:  # To do
  edits:
    - {op: move, things: [[nodes, go, Output, 0]], to: {parent: [nodes, end, Output]}}
  after: |
    system: flow
    nodes:
      go:
        type: OnStart
      end:
        type: OnStop
        Output:  # To do
          - {log: Bye}  # Last
