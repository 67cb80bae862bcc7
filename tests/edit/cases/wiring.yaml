A wire to a wait names its pin if more steps follow:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - {log: a}
      nap: {type: Wait, Duration: 1}
  edits:
    - {op: wire, from: {parent: [nodes, go, Output], index: 0}, to: [nodes, nap]}
    - {op: wire, from: {parent: [nodes, go, Output]}, to: [nodes, nap]}
  after: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - nap.Start
          - {log: a}
          - nap
      nap: {type: Wait, Duration: 1}

An inline node gets an id to be wired by:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - {wait: 1}
      end: {type: OnUpdate, Output: nap}
      nap: {type: Do}
  edits:
    - {op: rewire, step: [nodes, end, Output, 0], to: [nodes, go, Output, 0], pin: Stop}
  after: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - {wait: 1, id: wait}
      end: {type: OnUpdate, Output: wait.Stop}
      nap: {type: Do}
  made: [[nodes, end, Output, 0]]

Text reads through a hole:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: wireData, input: [nodes, half_way, Message], source: {thing: [variables, hp]}}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "{hp}"}
      half: {type: Divide, A: hp, B: 2}

A multi input keeps its other sources:
  before: |
    system: audio
    variables: {rpm: 1.0}
    nodes:
      open: {type: LoopGate}
      a: {type: Sound, Gate: open, Clip: hum, Pitch: rpm * 2}
      b: {type: Sound, Gate: open, Clip: purr}
      out: {type: AudioOutput, Route: a}
  edits:
    - {op: wireData, input: [nodes, out, Route], source: {thing: [nodes, b]}, add: true}
  after: |
    system: audio
    variables: {rpm: 1.0}
    nodes:
      open: {type: LoopGate}
      a: {type: Sound, Gate: open, Clip: hum, Pitch: rpm * 2}
      b: {type: Sound, Gate: open, Clip: purr}
      out: {type: AudioOutput, Route: [a, b]}

Unwiring leaves the rest of a list or an expression:
  before: |
    system: audio
    variables: {rpm: 1.0}
    nodes:
      open: {type: LoopGate}
      a: {type: Sound, Gate: open, Clip: hum, Pitch: rpm * 2}
      b: {type: Sound, Gate: open, Clip: purr}
      out: {type: AudioOutput, Route: [a, b]}
  edits:
    - {op: unwireData, input: [nodes, out, Route], source: [nodes, a]}
    - {op: unwireData, input: [nodes, a, Pitch], source: [variables, rpm]}
  after: |
    system: audio
    variables: {rpm: 1.0}
    nodes:
      open: {type: LoopGate}
      a: {type: Sound, Gate: open, Clip: hum, Pitch: 0.0 * 2}
      b: {type: Sound, Gate: open, Clip: purr}
      out: {type: AudioOutput, Route: b}

No trigger leads to a data node:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: wire, from: {parent: [nodes, go, Output]}, to: [nodes, half]}
  refused: "No trigger can lead to Divide, which has no pins."

Deleting several sources of one input:
  before: |
    system: audio
    nodes:
      open: {type: LoopGate}
      a: {type: Sound, Gate: open, Clip: hum}
      b: {type: Sound, Gate: open, Clip: purr}
      c: {type: Sound, Gate: open, Clip: hiss}
      both: {type: AudioOutput, Route: [a, b]}
      all: {type: AudioOutput, Route: [a, b, c]}
  edits:
    - {op: delete, things: [[nodes, a], [nodes, b]]}
  after: |
    system: audio
    nodes:
      open: {type: LoopGate}
      c: {type: Sound, Gate: open, Clip: hiss}
      both: {type: AudioOutput, Route: none}
      all: {type: AudioOutput, Route: c}
