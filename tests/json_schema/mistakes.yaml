# Files that the schemas must refuse, each with a part of the validator's place and message.
- file: {system: flow, node: {}}
  error: "'node' was unexpected"
- file: {system: flow, states: {Idle: {}}}
  error: "'states' was unexpected"
- file: {system: flow, nodes: {begin: {type: OnBegin}}}
  error: "$.nodes.begin.type: 'OnBegin' is not one of"
- file: {system: flow, nodes: {line: {type: Selection}}}
  error: "$.nodes.line.type: 'Selection' is not one of"
- file: {system: flow, nodes: {begin: {Output: []}}}
  error: "$.nodes.begin: 'type' is a required property"
- file: {system: flow, nodes: {begin: {type: OnStart, Output: {type: Wait}}}}
  error: "$.nodes.begin.Output: 'Duration' is a required property"
- file: {system: flow, nodes: {begin: {type: OnStart, Output: [{type: Log, Message: a, Size: 1}]}}}
  error: "$.nodes.begin.Output[0]: Additional properties are not allowed ('Size'"
- file: {system: flow, nodes: {begin: {type: OnStart, Output: {if: true, else: []}}}}
  error: "$.nodes.begin.Output: 'then' is a required property"
- file: {system: flow, nodes: {begin: {type: OnStart, Output: {for: xs, do: []}}}}
  error: "$.nodes.begin.Output.for: 'xs' does not match"
- file: {system: flow, nodes: {begin: {type: OnStart, Output: {while: true, do: {wait: 1, Done: []}}}}}
  error: "$.nodes.begin.Output.do: Additional properties are not allowed ('Done'"
- file: {system: flow, nodes: {turn: {type: Stepper, Mode: random, Cases: [{Output: []}]}}}
  error: "'random' is not one of"
- file: {system: flow, variables: {hp: {type: int, start: 3}}}
  error: "$.variables.hp: Additional properties are not allowed ('start'"
- file: {system: dataflow, nodes: {pause: {type: Wait, Duration: 1}}}
  error: "$.nodes.pause.type: 'Wait' is not one of"
- file: {system: state_machine, states: {Idle: {transitions: [{to: Idle, if: true}]}}}
  error: "$.states.Idle.transitions[0]: Additional properties are not allowed ('if'"
- file: {system: state_machine, states: {Idle: {history: full, states: {Sit: {}}}}}
  error: "$.states.Idle.history: 'full' is not one of"
- file: {system: state_machine, states: {Idle: {any: [{to: Idle}]}}}
  error: "$.states.Idle: Additional properties are not allowed ('any'"
- file: {system: state_machine, states: {Idle: {transitions: [{to: Idle, reenter: true}]}}}
  error: "('reenter' was unexpected)"
- name: game.system.yaml
  file: {id: game, extends: flow, nodes: {Shout: {kind: instant}}}
  error: "$.nodes.Shout.kind: 'instant' is not one of"
- name: graph.test.yaml
  file: {steps: [{wait: 1}]}
  error: "$.steps[0]: Additional properties are not allowed ('wait'"
- name: graph.test.yaml
  file: {functions: combat.yaml, steps: [{call: {heal: [5]}}]}
  error: "$.steps[0].call: "
