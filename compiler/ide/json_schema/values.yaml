# What the keys of language/keys.cpp take, as JSON Schema definitions. Two words here are our own, and
# json_schema.cpp writes them out:
#   is: NAME    refers to another definition.
#   keys: NAME  gives it the keys of that mapping, and no others unless it has additionalProperties.
# These definitions are generated: built_in_system, bare_step, node_choice, node_ports,
# behaviour_type, state_behaviours and layer_behaviours.

# Single values. A number or a flag may be written in quotes.
anything: {}
nothing: {type: "null"}
flag: {type: [boolean, string]}
integer: {type: [integer, string]}
count: {type: [integer, string], minimum: 0}
count_or_nothing: {type: [integer, string, "null"], minimum: 0}
number: {type: [number, string]}
name: {type: [string, number, boolean]}
name_or_nothing: {type: [string, number, boolean, "null"]}
names: {type: [string, number, boolean, array]}
names_or_nothing: {type: [string, number, boolean, array, "null"]}
name_list: {type: [array, "null"], items: {is: name}}
path: {type: string}
paths: {type: [string, array, "null"]}
expression: {type: [string, number, boolean, array, object]}
condition: {type: [string, number, boolean, array]}
mapping: &mapping {type: [object, "null"]}
doc: {description: A comment. It changes nothing.}
editor:
  description: What a tool keeps. At the end of a graph, the visual editor keeps the positions of cards here, under
    nodes, states, cards and graphs. It changes nothing.

# A mapping from names that the author chooses.
named: &named
  <<: *mapping
  properties: &annotations {doc: {is: doc}, editor: {is: editor}}

# Graphs. The schema of a state machine's system has the second pair in place of the first.
file:
  type: object
  if: {required: [extends]}
  then: {keys: variant_file}
  else: {is: base_file}
base_file:
  required: [system]
  allOf:
    - if: {required: [graphs]}
      then: {keys: container_file}
      else: {is: single_file}
    - if: {anyOf: [{required: [uses]}, {required: [creates]}]}
      else:
        properties:
          nodes: {properties: *annotations, additionalProperties: {is: known_types}}
          states: {is: known_steps}
          layers: {is: known_steps}
          any: {is: known_steps}
single_file: {keys: graph_file}
contained: {<<: *mapping, keys: contained_graph}
machine_single_file: {keys: machine_file}
machine_contained: {<<: *mapping, keys: contained_machine}
graphs: {type: object, properties: *annotations, additionalProperties: {is: contained}}
system_choice: {if: {type: object}, then: {is: system}, else: {is: system_name}}
outputs: {<<: *named, additionalProperties: {is: expression}}
uses: {<<: *named, additionalProperties: {is: path}}
limits: {<<: *mapping, keys: limits}

# Nodes and steps.
nodes: {<<: *named, additionalProperties: {is: node}}
node:
  if:
    type: object
    not: {required: [type]}
    anyOf: [{required: [if]}, {required: [for]}, {required: [while]}, {required: [wait]}, {required: [log]}]
  then: {is: short_step}
  else: {is: long_node}
short_step:
  allOf:
    - {if: {required: [if]}, then: {required: [then], keys: if_step}}
    - {if: {required: [for]}, then: {required: [do], keys: for_step}}
    - {if: {required: [while]}, then: {required: [do], keys: while_step}}
    - {if: {required: [wait]}, then: {keys: wait_step}}
    - {if: {required: [log]}, then: {keys: log_step}}
loop_head: {type: string, pattern: '\bin\b'}
long_node:
  type: object
  required: [type]
  properties: {type: {anyOf: [{is: node_choice}, {type: string}]}}
  allOf: [{is: node_ports}]
step: {if: {type: object}, then: {is: node}, else: {is: name}}
steps:
  description: "Assignments, ids, pins and inline nodes, which run in order."
  if: {type: [array, "null"]}
  then: {items: {is: step}}
  else: {is: step}
# A graph can be a node type too, so only where none is in reach is an unknown type a mistake.
known_types:
  properties: {<<: *annotations, type: {is: node_choice}}
  additionalProperties: {is: known_types}
  items: {is: known_types}
known_steps:
  properties:
    <<: *annotations
    enter: {is: known_types}
    tick: {is: known_types}
    exit: {is: known_types}
    do: {is: known_types}
  additionalProperties: {is: known_steps}
  items: {is: known_steps}

# States.
deferral: {if: {type: object}, then: {required: [event], keys: deferral}, else: {is: name}}
deferrals: {if: {type: array}, then: {items: {is: deferral}}, else: {is: deferral}}
states: {<<: *named, additionalProperties: {is: state}}
layers: {<<: *named, additionalProperties: {is: layer}}
state:
  <<: *mapping
  if: &is_pseudo_state {type: object, required: [history, to]}
  then: {keys: pseudo_state}
  else: {if: &has_type {type: object, required: [type]}, then: {is: state_behaviours}, else: {keys: state}}
layer:
  <<: *mapping
  if: *is_pseudo_state
  then: {keys: pseudo_state}
  else: {if: *has_type, then: {is: layer_behaviours}, else: {keys: layer}}
initial: {keys: initial}
history: {enum: [shallow, deep]}
transitions: {type: [array, "null"], items: {type: object, keys: transition}}
any_transitions: {type: [array, "null"], items: {type: object, keys: any_transition}}

# Declarations.
type_name:
  type: string
  examples: [bool, int, float, double, string, text, vec2, vec3, vec4, quat, color, mat2, mat3, mat4]
capacity: {type: [integer, string, object], minimum: 1, keys: capacity}
variables: {<<: *named, additionalProperties: {keys: variable}}
constants: {<<: *named, additionalProperties: {keys: constant}}
port: &port {type: [string, object], required: [type], if: {type: string}, then: {is: type_name}}
# A field, a column or a function's input may also be just its default.
field: &field {<<: *port, type: [string, object, number, boolean, array]}
event_field: {<<: *field, keys: event_field}
fields: {<<: *named, additionalProperties: {is: event_field}}
functions: {<<: *named, additionalProperties: {<<: *mapping, keys: function}}
function_inputs: {<<: *named, additionalProperties: {<<: *field, keys: function_input}}
names_or_field: {anyOf: [{is: names}, {is: event_field}]}
events:
  <<: *named
  additionalProperties: {<<: *mapping, keys: event, additionalProperties: {is: event_field}}

# Systems.
system: {type: object, keys: system}
system_name: {anyOf: [{is: built_in_system}, {is: path}]}
topology: {enum: [flow, dataflow, state_machine]}
precision: {enum: [single, double]}
features: {<<: *mapping, keys: features}
types:
  <<: *named
  additionalProperties:
    anyOf:
      - {const: handle}
      - {type: object, required: [enum], keys: enum_type}
      - {type: object, required: [struct], keys: struct_type}
tables:
  <<: *named
  additionalProperties: {<<: *named, additionalProperties: {<<: *field, keys: column}}
node_types: {<<: *named, additionalProperties: {is: node_type}}
node_type:
  type: object
  required: [kind]
  keys: node_type
  if: {properties: {kind: {const: formula}}}
  then: {properties: {outputs: {<<: *named, additionalProperties: {keys: formula_output}}}}
  else: {properties: {outputs: {is: output_ports}}}
node_kind:
  enum: [pure, query, action, latent, process, state, formula]
  enumDescriptions:
    - A data node whose result depends on its inputs alone.
    - A data node that reads the world.
    - A flow node that is done within the call.
    - A flow node that spans ticks.
    - A dataflow node with effects.
    - The behaviour of a state.
    - Expressions alone, which need no code.
input_ports: {<<: *named, additionalProperties: {<<: *port, keys: input_port}}
output_ports: {<<: *named, additionalProperties: {<<: *port, keys: output_port}}
multiports: {<<: *named, additionalProperties: {<<: *mapping, keys: multiport}}

# Scenarios.
scenario: {<<: *mapping, keys: scenario}
scenario_steps: {type: [array, "null"], items: {is: scenario_step}}
scenario_step:
  if: {type: string}
  then: {is: bare_step}
  else: {type: object, minProperties: 1, keys: scenario_step}
send: {type: [string, number, boolean, object], required: [event], keys: send}
call: {type: [string, object], required: [function], keys: call}
arguments: {type: [object, array, "null"]}
resume: {keys: resume}
choose: {keys: choose}
reload: {type: [string, object], keys: reload}
create: {type: [string, object], required: [graph], keys: create}
error: {enum: [fault, misfit, storm]}
errors:
  if: {type: string}
  then: {is: error}
  else: {type: [array, "null"], items: {is: error}}
expect: {<<: *mapping, keys: expect}
status: {enum: [new, running, finished, faulted]}
