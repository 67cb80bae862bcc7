# The definitions of the JSON Schema for graphs, beside those of system.yaml. node_schemas.cpp adds
# `node_type`, `node_ports`, `behaviour_type`, `behaviour_ports` and `plain_state`.
input: {type: [string, number, boolean, array]}
id: {description: The name by which steps and expressions refer to it., type: [string, number, boolean]}
when: &when
  description: A condition, or a list of them that must all hold.
  type: [string, number, boolean, array]
once: {description: It happens only the first time., type: &flag [boolean, string]}

node:
  type: object
  required: [type]
  properties:
    type: {anyOf: [{$ref: "#/definitions/node_type"}, {type: string}]}
  allOf: [{$ref: "#/definitions/node_ports"}]
step:
  if: {type: object}
  then: {$ref: "#/definitions/node"}
  else: {type: [string, number, boolean]}
steps:
  description: "Assignments, ids, pins and inline nodes, which run in order."
  if: {type: [array, "null"]}
  then: {items: {$ref: "#/definitions/step"}}
  else: {$ref: "#/definitions/step"}
nodes:
  description: Nodes by their ids.
  type: &mapping [object, "null"]
  properties: &annotations {doc: {$ref: "#/definitions/doc"}, editor: {$ref: "#/definitions/editor"}}
  additionalProperties: {$ref: "#/definitions/node"}

# A graph can be a node type too, so only where none is in reach is an unknown type a mistake.
only_known_types:
  properties: {<<: *annotations, type: {$ref: "#/definitions/node_type"}}
  additionalProperties: &known {$ref: "#/definitions/only_known_types"}
  items: *known
state_steps: {allOf: [{$ref: "#/definitions/steps"}, *known]}

transitions:
  type: [array, "null"]
  items:
    type: object
    properties:
      <<: *annotations
      to: &to
        description: "A state's name or path, or a list of them."
        type: [string, number, boolean, array]
      when: *when
      after: {description: Seconds in this state., type: [string, number]}
      event: {description: 'An event, a list of them, or "*".', type: [string, number, boolean, array]}
      priority: &priority {description: The highest wins. The default is 0., type: [integer, string]}
      do: &steps {$ref: "#/definitions/state_steps"}
      immediate: {description: It is also tried between ticks., type: *flag}
      done: {description: It waits until this state has completed., type: *flag}
      reenter: {description: "In any: it fires even if its target is active.", type: *flag}
      internal: {description: The source stays active if every target is inside it., type: *flag}
      consume: {description: "It has no target, but competes like one that has.", type: *flag}
    additionalProperties: false
states:
  type: *mapping
  properties: *annotations
  additionalProperties: {$ref: "#/definitions/state"}
state:
  type: *mapping
  properties:
    <<: *annotations
    type: {$ref: "#/definitions/behaviour_type"}
    was: {$ref: "#/definitions/was"}
    enter: {description: Steps that run on entering. They may wait., allOf: [*steps]}
    tick: {description: Steps that run on each tick., allOf: [*steps]}
    exit: {description: Steps that run on leaving., allOf: [*steps]}
    transitions: {$ref: "#/definitions/transitions"}
    states: &states
      description: "States, of which one is active at a time."
      allOf: [{$ref: "#/definitions/states"}]
    layers: &layers
      description: Regions that are all active together.
      allOf: [{$ref: "#/definitions/states"}]
    initial: &initial
      description: The child to begin in. The default is the first.
      properties: {<<: *annotations, to: *to, do: *steps}
      additionalProperties: false
    history: {description: Coming back resumes where it was left., enum: [shallow, deep]}
    final: {description: Entering it completes its parent., type: *flag}
    priority: {<<: *priority, description: Layers step in rising order of this.}
    any: &any
      description: A layer's transitions from every state in it.
      allOf: [{$ref: "#/definitions/transitions"}]
    to: {<<: *to, description: Where a history pseudo-state leads the first time.}
    do: *steps
  dependencies: {to: [history], do: [history]}
  if: {type: object, required: [type]}
  then: {$ref: "#/definitions/behaviour_ports"}
  else: {$ref: "#/definitions/plain_state"}

# One of these two joins the properties of `file` and `contained_graph`.
machine_keys: {states: *states, layers: *layers, initial: *initial, any: *any}
node_graph_keys:
  inputs: {$ref: "#/definitions/variables"}
  outputs:
    description: Expressions by name.
    type: *mapping
    properties: *annotations
    additionalProperties: {$ref: "#/definitions/input"}
  uses:
    description: Paths of graphs to use as node types.
    type: *mapping
    properties: *annotations
    additionalProperties: {type: string}

contained_graph:
  type: *mapping
  properties:
    <<: &body
      <<: *annotations
      variables: {$ref: "#/definitions/variables"}
      events: {$ref: "#/definitions/events"}
      nodes: {$ref: "#/definitions/nodes"}
      removed: {$ref: "#/definitions/removed"}
    was: {$ref: "#/definitions/was"}
  additionalProperties: false
file:
  type: object
  required: [system]
  properties:
    <<: *body
    $schema: {type: string}
    system:
      description: "A built-in system, the path of one, or one written in place."
      if: {type: object}
      then: {$ref: "#/definitions/system"}
      else: {anyOf: [{$ref: "#/definitions/built_in_system"}, {type: string}]}
    limits:
      type: *mapping
      properties:
        <<: *annotations
        events: &queue_length
          description: The most queued events. The default is what the graph needs, or else 16.
          type: [integer, string, object]
          properties: {<<: *annotations, at_least: {type: [integer, string]}}
          additionalProperties: false
        delayed:
          <<: *queue_length
          description: The most delayed events. The default is what the graph needs, or else 16.
      additionalProperties: false
    data: {description: The rows of the system's tables., type: *mapping}
    graphs:
      description: The graphs of a container by name.
      type: object
      properties: *annotations
      additionalProperties: {$ref: "#/definitions/contained_graph"}
  additionalProperties: false
  if: {required: [uses]}
  else: {properties: {nodes: {properties: *annotations, additionalProperties: *known}}}
