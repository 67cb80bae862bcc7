A state that is put first does not become the initial one:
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
  edits:
    - {op: addState, to: {parent: [], index: 0}, at: {x: 1, y: 2}}
  after: |
    system: state_machine
    variables: {hp: 1}
    initial: Idle
    states:
      State: {}
      Idle: {transitions: [{to: Alert/Look, when: hp > 0}]}
      Alert:
        initial: Chase
        states:
          Look: {transitions: [{to: Chase, after: 1}]}
          # Runs at the player.
          Chase: {transitions: [{to: Look, when: in_state(Alert/Chase)}]}

    editor:
      states:
        Main/State: {x: 1, y: 2}
  made: [[states, State]]

A transition has the shortest name that will do:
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
  edits:
    - {op: addTransition, from: [states, Idle], to: [states, Alert, states, Chase], values: {after: 2}}
    - {op: addTransition, from: [], any: true, to: [states, Idle], values: {when: hp < 0}}
    - {op: setTarget, transition: [states, Alert, states, Look, transitions, 0], to: [states, Idle]}
    - {op: setInitial, state: [states, Alert]}
  after: |
    system: state_machine
    variables: {hp: 1}
    initial: Alert
    any: [{to: Idle, when: hp < 0}]
    states:
      Idle:
        transitions:
          - {to: Alert/Look, when: hp > 0}
          - {to: Alert/Chase, after: 2}
      Alert:
        initial: Chase
        states:
          Look: {transitions: [{to: Idle, after: 1}]}
          # Runs at the player.
          Chase: {transitions: [{to: Look, when: in_state(Alert/Chase)}]}

A history state leads to the first of its siblings:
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
  edits:
    - {op: addState, to: {parent: [states, Alert]}, values: {history: deep}}
  after: |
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
          History: {history: deep, to: Look}
  made: [[states, Alert, states, History]]

A state with a new parent is still found, placed and loaded:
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
    - {op: move, things: [[states, Alert, states, Chase]], to: {parent: []}}
  after: |
    system: state_machine
    variables: {hp: 1}
    states:
      Idle: {transitions: [{to: Alert/Look, when: hp > 0}]}
      Alert:
        states:
          Look: {transitions: [{to: Chase, after: 1}]}
      # Runs at the player.
      Chase: {was: Main/Alert/Chase, transitions: [{to: Alert/Look, when: in_state(Chase)}]}

    editor:
      states:
        Main/Alert: {x: 1, y: 2}
        Main/Chase: {x: 3, y: 4}
  made: [[states, Chase]]

A first layer takes the states in:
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
    - {op: addLayer, to: {parent: [states, Alert]}, id: Voice}
  after: |
    system: state_machine
    variables: {hp: 1}
    states:
      Idle: {transitions: [{to: Alert/Main/Look, when: hp > 0}]}
      Alert:
        layers:
          Main:
            initial: Chase
            states:
              Look: {was: Main/Alert/Look, transitions: [{to: Chase, after: 1}]}
              # Runs at the player.
              Chase: {was: Main/Alert/Chase, transitions: [{to: Look, when: in_state(Chase)}]}
          Voice:
            states:
              Idle: {}

    editor:
      states:
        Main/Alert: {x: 1, y: 2}
        Main/Alert/Main/Chase: {x: 3, y: 4}
  made: [[states, Alert, layers, Voice]]

Deleting a state takes the ways to it:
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
    - {op: delete, things: [[states, Alert, states, Chase]]}
  after: |
    system: state_machine
    variables: {hp: 1}
    states:
      Idle: {transitions: [{to: Alert/Look, when: hp > 0}]}
      Alert:
        states:
          Look: {}

    editor:
      states:
        Main/Alert: {x: 1, y: 2}

Pasted states lead to each other:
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
  edits:
    - {op: paste, graph: [], at: {x: 0, y: 0}, text: "states: {Idle: {transitions: [{to: Rest}]}, Rest: {transitions: [{to: Idle}, {to: Chase}]}}"}
  after: |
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
      Idle2: {transitions: [{to: Rest}]}
      Rest: {transitions: [{to: Idle2}, {to: Alert/Chase}]}

    editor:
      states:
        Main/Idle2: {x: 0, y: 0}
        Main/Rest: {x: 0, y: 160}
  made: [[states, Idle2], [states, Rest]]

No transition leaves its layer:
  before: |
    system: state_machine
    layers:
      A: {states: {One: {}}}
      B: {states: {Two: {}}}
  edits:
    - {op: addTransition, from: [layers, A, states, One], to: [layers, B, states, Two]}
  refused: "A transition can't leave its layer. Send an event that the other layer takes."

A state does not go inside itself:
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
  edits:
    - {op: move, things: [[states, Alert]], to: {parent: [states, Alert, states, Look]}}
  refused: "Nothing can be moved into itself."
