# The definitions of the JSON Schema for scenarios.
name: &name {type: [string, number, boolean]}
number: &number {type: [number, string]}
values: &values {type: &mapping [object, "null"]}

expectation:
  description: Checks what it lists.
  type: *mapping
  properties:
    <<: &annotations
      doc: {description: A comment. It changes nothing.}
      editor: {description: Anything that an editor keeps. It changes nothing.}
    variables: {<<: *values, description: The values of these variables.}
    outputs: {<<: *values, description: The values of these outputs.}
    states: {description: The paths of the active leaf states.}
    waiting: {description: The ids of the running nodes.}
    options: {description: The options on offer.}
    status: {enum: [new, running, finished, faulted]}
    log: {description: The messages since the last expect.}
    calls: {description: The calls of host nodes since the last expect.}
    events: {description: The events that the graph sent since the last expect.}
    tolerance: &tolerance {<<: *number, description: How far floats may differ. The default is 1e-5.}
  additionalProperties: false

step:
  if: {type: string}
  then: {enum: [tick, evaluate, resume, start, stop, recover, show]}
  else:
    type: object
    minProperties: 1
    properties:
      <<: *annotations
      set: {<<: *values, description: Sets variables.}
      send:
        description: Sends an event.
        type: [string, number, boolean, object]
        required: [event]
        properties: {<<: *annotations, event: *name, values: *values}
        additionalProperties: false
      tick: {description: This many ticks of dt., type: [integer, string, "null"], minimum: 0}
      advance: {<<: *number, description: One tick of this many seconds.}
      evaluate: {description: Evaluates a dataflow graph., type: "null"}
      mark_dirty: {<<: *name, description: Counts a variable or node as changed.}
      resume:
        description: Resumes a waiting host node.
        properties: {<<: *annotations, node: *name, trigger: *name, outputs: *values}
        additionalProperties: false
      choose:
        description: "Takes an option on offer, by its id or its number from 1."
        properties: {<<: *annotations, node: *name, option: *name}
        additionalProperties: false
      stubs: &stubs {<<: *values, description: "What host nodes answer, by node type or id."}
      start: {description: Starts a graph.}
      stop: {description: Stops the instance., type: "null"}
      recover: {description: Lets a faulted instance go on., type: "null"}
      save: {<<: *name, description: Takes a durable save under this name.}
      load: {<<: *name, description: Goes on in a fresh instance that has loaded this save.}
      reload:
        description: Hot-reloads into this graph.
        type: [string, object]
        properties: {<<: *annotations, graph: {type: string}, strings: &strings {type: string}}
        additionalProperties: false
      show: {description: Prints the state., type: "null"}
      expect: {$ref: "#/definitions/expectation"}
    additionalProperties: false

scenario:
  type: *mapping
  properties:
    <<: *annotations
    graph: {description: The path of the graph from this file., type: string}
    strings: {<<: *strings, description: The path of a translation to apply.}
    dt: {<<: *number, description: The length of a tick. The default is 1/60.}
    seed: {description: Seeds the random functions., type: [integer, string], minimum: 0}
    tolerance: *tolerance
    variables: {<<: *values, description: Set before the start.}
    stubs: *stubs
    steps: {type: [array, "null"], items: {$ref: "#/definitions/step"}}
  additionalProperties: false
