A short step takes the ports of its node:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - {wait: 1}
          - {for: i in 0..2, do: {log: a}}
  edits:
    - {op: set, path: [nodes, go, Output, 0, Duration], value: "2.0"}
    - {op: set, path: [nodes, go, Output, 0, once], value: true}
    - {op: set, path: [nodes, go, Output, 1, From], value: "1"}
  after: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - {wait: 2.0, once: true}
          - {for: i in 1..2, do: {log: a}}

A short step that gains a port is written in full:
  before: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - for: i in 1..3  # Twice
            do: {log: "Pass {i}"}
  edits:
    - {op: addStep, to: {parent: [nodes, go, Output, 0, Done]}, step: {kind: node, type: Wait}}
  after: |
    system: flow
    nodes:
      go:
        type: OnStart
        Output:
          - type: For
            id: each
            From: 1
            To: 3  # Twice
            Body: {log: "Pass {each.Index}"}
            Done: {wait: 1}
  made: [[nodes, go, Output, 0, Done, 0]]

Text gets quotes only where it would be misread:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - log: a
          - log: b
          - log: c
  edits:
    - {op: set, path: [nodes, go, Output, 0, Message], value: {$text: hp}}
    - {op: set, path: [nodes, go, Output, 1, Message], value: {$text: "Well, hp is low."}}
    - {op: set, path: [nodes, go, Output, 2, Message], value: {$text: "Bob: {hp}"}}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - log: "hp"
          - log: Well, hp is low.
          - log: "Bob: {hp}"

Brackets that are typed become a list:
  before: |
    system: flow
    nodes:
      v: {type: Length, Value: 0}
  edits:
    - {op: set, path: [nodes, v, Value], value: "[1, 2.0]"}
  after: |
    system: flow
    nodes:
      v: {type: Length, Value: [1, 2.0]}

A lone condition becomes a list, and back:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - {log: a, when: hp > 0}
          - {log: b, when: [hp > 0, hp < 5]}
  edits:
    - {op: insert, to: {parent: [nodes, go, Output, 0, when]}, value: hp < 9}
    - {op: remove, path: [nodes, go, Output, 1, when, 0]}
    - {op: remove, path: [nodes, go, Output, 1, once]}
  after: |
    system: flow
    variables: {hp: 1}
    nodes:
      go:
        type: OnStart
        Output:
          - {log: a, when: [hp > 0, hp < 9]}
          - {log: b, when: hp < 5}

A renamed key keeps its position, and leaves the references alone:
  before: |
    system: state_machine
    variables: {hp: 1}
    states:
      Idle: {transitions: [{to: Alert/Look, when: hp > 0}]}
      Alert:
        initial: Chase
        states:
          Look: {transitions: [{to: Chase, after: 1}]}
          # Runs at the player.
          Chase: {transitions: [{to: Look, when: in_state(Alert/Chase)}]}

    editor:
      states:
        Main/Alert: {x: 1, y: 2}
        Main/Alert/Chase: {x: 3, y: 4}
  edits:
    - {op: renameKey, path: [states, Alert], key: Awake}
  after: |
    system: state_machine
    variables: {hp: 1}
    states:
      Idle: {transitions: [{to: Alert/Look, when: hp > 0}]}
      Awake:
        initial: Chase
        states:
          Look: {transitions: [{to: Chase, after: 1}]}
          # Runs at the player.
          Chase: {transitions: [{to: Look, when: in_state(Alert/Chase)}]}

    editor:
      states:
        Main/Awake: {x: 1, y: 2}
        Main/Awake/Chase: {x: 3, y: 4}
  made: [[states, Awake]]
  error: "there is no state 'Alert/Look' here"

A path through what has gone is refused:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: set, path: [nodes, half, B], value: 3}
    - {op: set, path: [nodes, gone, B], value: 3}
  refused: "There is no 'nodes.gone' in this file."

A malformed edit is refused:
  before: |
    system: flow
    variables: {hp: 1}
    nodes:
      go: {type: OnStart, Output: [half_way, hp = 2]}
      # Says how much is left.
      half_way: {type: Log, Message: "Half is {half}."}
      half: {type: Divide, A: hp, B: 2}
  edits:
    - {op: set, path: nodes, value: 3}
  refused: "The editor asked for an edit with no proper 'path'."

An imported file is refused:
  file: chart.scxml
  before: |
    <scxml/>
  edits:
    - {op: remove, path: [a]}
  refused: "Only YAML and JSON graphs can be edited. Convert this one with 'gsgc import'."
