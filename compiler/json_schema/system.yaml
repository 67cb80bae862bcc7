# The definitions of the JSON Schema for system files. `built_in_system` is generated.
doc: &doc {description: A comment. It changes nothing.}
editor: &editor {description: Layout or anything else that an editor keeps. It changes nothing.}
was: &was
  description: Its earlier name, or a list of them, so that older saves still load.
  type: [string, number, boolean, array]
removed: &removed
  description: The names of things whose saved state may be dropped.
  type: [string, number, boolean, array, "null"]
flag: &flag {type: [boolean, string]}
count: &count {type: [integer, string], minimum: 0}
room: &room
  type: [integer, string, object]
  minimum: 1
  properties: {doc: *doc, editor: *editor, at_least: *count}
  additionalProperties: false
names: &names {type: [array, "null"], items: {type: [string, number, boolean]}}
type_name:
  description: A built-in type, one of the system's, list<T> or key<table>.
  type: string
  examples: [bool, int, float, double, string, text, vec2, vec3, vec4, quat, color, mat2, mat3, mat4]

variables:
  description: Each is a literal, or a mapping with a type.
  type: &mapping [object, "null"]
  properties: &annotations {doc: *doc, editor: *editor}
  additionalProperties:
    properties:
      <<: *annotations
      type: &type {$ref: "#/definitions/type_name"}
      default: {description: Its value at the start.}
      capacity: &capacity {<<: *room, description: The most bytes of a string or items of a list.}
      item_capacity: &item_capacity {<<: *room, description: The most bytes of a string in a list.}
      was: *was
    additionalProperties: false

port:
  if: {type: string}
  then: *type
  else:
    type: object
    required: [type]
    properties:
      <<: *annotations
      type: *type
      title: &title {description: What a palette calls it.}
      default: {description: "Without one, an input is required."}
      min: {description: The least that a constant may be., type: [number, string]}
      max: {description: The most that a constant may be., type: [number, string]}
      capacity: *capacity
      item_capacity: *item_capacity
      was: *was
      connection_only: {<<: *flag, description: It takes no constant.}
      optional: {<<: *flag, description: The host sees that it is empty.}
      multi: {<<: *flag, description: It takes the first of a list that is not empty.}
    additionalProperties: false

ports: &ports
  type: *mapping
  properties: *annotations
  additionalProperties: &port {$ref: "#/definitions/port"}

events:
  description: Each maps the names of its fields to their types.
  type: *mapping
  properties: *annotations
  additionalProperties:
    type: *mapping
    properties:
      <<: *annotations
      buffer:
        description: The seconds for which a state machine offers it again if nothing takes it.
        type: [number, string]
      was: {anyOf: [*was, *port]}
    additionalProperties: *port

declared_node_type:
  type: object
  required: [kind]
  properties:
    <<: *annotations
    kind:
      enum: [pure, query, action, latent, process, state, formula]
      enumDescriptions:
        - A data node whose result depends on its inputs alone.
        - A data node that reads the world.
        - A flow node that is done within the call.
        - A flow node that spans ticks.
        - A dataflow node with effects.
        - The behaviour of a state.
        - Expressions alone, which need no code.
    title: *title
    category: {description: The heading under which it is listed.}
    inputs: *ports
    outputs: {description: "Each has a type, or in a formula, an expression.", type: *mapping}
    triggers: &triggers {<<: *names, description: Its trigger outputs.}
    pins: {<<: *names, description: Its trigger inputs. The first one starts it.}
    multiports:
      description: Groups of ports that repeat.
      type: *mapping
      properties: *annotations
      additionalProperties:
        type: *mapping
        properties: {<<: *annotations, inputs: *ports, outputs: *ports, triggers: *triggers}
        additionalProperties: false
    state_bytes: {<<: *count, description: Memory for the host inside the instance.}
    stops: {<<: *flag, description: The graph stops after this action.}
  additionalProperties: false
  if: {properties: {kind: {const: formula}}}
  else: {properties: {outputs: *ports}}

system:
  type: object
  properties:
    <<: *annotations
    id: {description: What messages call it.}
    name: {description: What people call it.}
    extends:
      description: A built-in system or the path of one, on which this builds.
      anyOf: [{$ref: "#/definitions/built_in_system"}, {type: string}]
    topology: {enum: [flow, dataflow, state_machine]}
    include:
      description: Files whose types, events and nodes it adds.
      type: [string, array, "null"]
    precision:
      description: With double, every float, vector and matrix has 64 bits.
      enum: [single, double]
    features:
      type: *mapping
      properties:
        <<: *annotations
        variables: {<<: *flag, description: Graphs may declare variables.}
        loops: {<<: *flag, description: Triggers may form a cycle.}
        fan_out: {<<: *flag, description: "Without it, a bare id is a jump that never comes back."}
        hierarchical_states: {<<: *flag, description: States may hold states.}
        parallel_layers: {<<: *flag, description: There may be more than one layer.}
        transition_conditions: {<<: *flag, description: Transitions may have when and after.}
      additionalProperties: false
    types:
      type: *mapping
      properties: *annotations
      additionalProperties:
        anyOf:
          - {const: handle}
          - type: object
            required: [enum]
            properties: {<<: *annotations, enum: *names}
            additionalProperties: false
    variables: {$ref: "#/definitions/variables"}
    events: {$ref: "#/definitions/events"}
    nodes:
      description: The node types that it adds.
      type: *mapping
      properties: *annotations
      additionalProperties: {$ref: "#/definitions/declared_node_type"}
    removed: *removed
    tables:
      description: The columns of each table that a graph fills under data.
      type: *mapping
      properties: *annotations
      additionalProperties: *ports
  additionalProperties: false
