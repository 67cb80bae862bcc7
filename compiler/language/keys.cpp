#include "gsg/keys.hpp"

#include <algorithm>
#include <iterator>

namespace gsg::compiler {
namespace {

constexpr MappingDefinition all_mappings[] = {
    {Mapping::GraphFile, "graph_file", "A flow or dataflow graph"},
    {Mapping::MachineFile, "machine_file", "A state machine"},
    {Mapping::ContainerFile, "container_file", "A container"},
    {Mapping::VariantFile, "variant_file", "A variant of a graph"},
    {Mapping::ContainedGraph, "contained_graph", "A graph in a container"},
    {Mapping::ContainedMachine, "contained_machine", "A state machine in a container"},
    {Mapping::Limits, "limits", "Limits"},
    {Mapping::DataNode, "data_node", "A data node"},
    {Mapping::FlowNode, "flow_node", "A flow node"},
    {Mapping::InlineNode, "inline_node", "An inline node, or a state with a type, in addition"},
    {Mapping::IfStep, "if_step", "The short step if"},
    {Mapping::ForStep, "for_step", "The short step for"},
    {Mapping::WhileStep, "while_step", "The short step while"},
    {Mapping::WaitStep, "wait_step", "The short step wait"},
    {Mapping::LogStep, "log_step", "The short step log"},
    {Mapping::DataItem, "data_item", "An item of a data node"},
    {Mapping::FlowItem, "flow_item", "A case, an option or another item of a flow node"},
    {Mapping::State, "state", "A state"},
    {Mapping::Layer, "layer", "A layer"},
    {Mapping::PseudoState, "pseudo_state", "A history pseudo-state"},
    {Mapping::Initial, "initial", "An initial transition"},
    {Mapping::Transition, "transition", "A transition"},
    {Mapping::AnyTransition, "any_transition", "A transition from any state"},
    {Mapping::Deferral, "deferral", "An entry of defer"},
    {Mapping::System, "system", "A system"},
    {Mapping::Features, "features", "A system's features"},
    {Mapping::EnumType, "enum_type", "An enum"},
    {Mapping::StructType, "struct_type", "A struct"},
    {Mapping::Variable, "variable", "A variable"},
    {Mapping::Constant, "constant", "A constant, or a function's local"},
    {Mapping::Function, "function", "A function"},
    {Mapping::FunctionInput, "function_input", "A function's input"},
    {Mapping::Capacity, "capacity", "A capacity that may be raised"},
    {Mapping::Event, "event", "An event, beside its fields"},
    {Mapping::EventField, "event_field", "A field of an event or a struct"},
    {Mapping::NodeType, "node_type", "A node type"},
    {Mapping::Multiport, "multiport", "A multiport"},
    {Mapping::InputPort, "input_port", "A node type's input"},
    {Mapping::OutputPort, "output_port", "A node type's output"},
    {Mapping::FormulaOutput, "formula_output", "A formula's output"},
    {Mapping::Column, "column", "A table's column"},
    {Mapping::Scenario, "scenario", "A scenario"},
    {Mapping::ScenarioStep, "scenario_step", "A scenario's step"},
    {Mapping::Send, "send", "The steps send and broadcast"},
    {Mapping::Call, "call", "The step call"},
    {Mapping::Resume, "resume", "The step resume"},
    {Mapping::Choose, "choose", "The step choose"},
    {Mapping::Reload, "reload", "The step reload"},
    {Mapping::Create, "create", "The step create"},
    {Mapping::Expect, "expect", "The step expect"},
};

constexpr bool lists_every_mapping_in_order() {
  for (std::size_t index = 0; index < std::size(all_mappings); ++index) {
    if (all_mappings[index].mapping != static_cast<Mapping>(index)) {
      return false;
    }
  }
  return all_mappings[std::size(all_mappings) - 1].mapping == Mapping::Expect;
}

static_assert(lists_every_mapping_in_order());

/// The rows are in a namespace of their own, where the names of mappings hide the compiler's types.
namespace key_table {

using enum Mapping;

template <typename... Mappings>
constexpr std::uint64_t in(Mappings... mappings) {
  return ((std::uint64_t{1} << static_cast<int>(mappings)) | ...);
}

constexpr std::uint64_t files = in(GraphFile, MachineFile, ContainerFile);
constexpr std::uint64_t contained = in(ContainedGraph, ContainedMachine);
constexpr std::uint64_t node_graphs = in(GraphFile, ContainedGraph);
constexpr std::uint64_t machines = in(MachineFile, ContainedMachine);
constexpr std::uint64_t nodes = in(DataNode, FlowNode);
constexpr std::uint64_t short_steps = in(IfStep, ForStep, WhileStep, WaitStep, LogStep);
constexpr std::uint64_t items = in(DataItem, FlowItem);
constexpr std::uint64_t states = in(State, Layer);
constexpr std::uint64_t transitions = in(Transition, AnyTransition);
constexpr std::uint64_t ports = in(EventField, InputPort, OutputPort, Column, FunctionInput);
constexpr std::uint64_t declarations = ports | in(Variable, Constant);

// clang-format off
constexpr KeyDefinition rows[] = {
  // Graphs.
  {"system", files, "system_choice",
   "A built-in system, the path of one, or one written in place."},
  {"nodes", node_graphs | machines, "nodes", "Nodes by their ids."},
  {"graphs", in(ContainerFile), "graphs", "The container's graphs by name."},
  {"inputs", node_graphs, "variables", "What a graph that uses this one passes in."},
  {"outputs", node_graphs, "outputs", "Expressions by name."},
  {"exits", node_graphs, "name_list", "More triggers for its node, which `Return` can fire."},
  {"visits", in(ContainedGraph), "name", "An int variable that counts how often the graph has been left."},
  {"uses", node_graphs | machines | in(ContainerFile), "uses", "Paths of graphs to use as node types."},
  {"creates", node_graphs | machines | in(ContainerFile), "uses",
   "Paths of graphs, by the node types that make new instances of them."},
  {"markup", files, "flag", "Its lines have markers, such as `[wave]hello[/wave]`."},
  {"language", files, "name",
   "The language of its text, such as `ru`, which decides its plurals. The default is `en`."},
  {"limits", files, "limits", "The lengths of its queues."},
  {"extends", in(VariantFile), "path", "The graph that this is, but for the values that it gives."},
  {"constants", in(VariantFile), "mapping", "Other values for its constants."},
  {"variables", in(VariantFile), "mapping", "Other defaults for its variables."},
  {"data", files | in(System), "mapping", "The rows of each table, or the path of a file of them."},
  {"$schema", files | in(VariantFile), "path", "The JSON Schema for an editor to use. It changes nothing."},
  {"events", in(Limits), "capacity", "The most queued events."},
  {"delayed", in(Limits), "capacity", "The most delayed events."},

  // Short steps.
  {"if", in(IfStep), "expression", "The `Condition` of an `If` node."},
  {"then", in(IfStep), "steps", "Steps that run if it holds."},
  {"else", in(IfStep), "steps", "Steps that run if it doesn't."},
  {"for", in(ForStep), "loop_head",
   "`x in xs` is a `ForEach` node. `i in 0..n` is a `For` node, which stops before `n`."},
  {"while", in(WhileStep), "expression", "The `Condition` of a `While` node."},
  {"do", in(ForStep, WhileStep), "steps", "The steps of one pass."},
  {"wait", in(WaitStep), "expression", "The `Duration` of a `Wait` node, in seconds."},
  {"log", in(LogStep), "expression", "The `Message` of a `Log` node."},

  // Nodes and their items.
  {"type", nodes, "anything", "The node's type, which gives it its other keys."},
  {"id", items | short_steps | in(InlineNode), "name",
   "The name by which steps and expressions refer to it."},
  {"when", items | short_steps | in(FlowNode), "condition",
   "It is skipped unless this holds, or all of a list do."},
  {"once", short_steps | in(FlowNode, FlowItem), "flag", "It happens only the first time."},

  // States.
  {"enter", states, "steps", "Steps that run on entering. They may wait."},
  {"tick", states, "steps", "Steps that run on each tick."},
  {"exit", states, "steps", "Steps that run on leaving."},
  {"transitions", states, "transitions", "Where it can go, and when."},
  {"states", states | machines, "states", "States, of which one is active at a time."},
  {"initial", states | machines, "initial", "The child to begin in. The default is the first."},
  {"layers", states | machines, "layers", "Regions that are all active together."},
  {"history", states | in(PseudoState), "history", "Coming back resumes where it was left."},
  {"defer", states, "deferrals", "Events that are kept while it is active, and offered again later."},
  {"event", in(Deferral), "name", "An event, the start of some events' names, or \"*\"."},
  {"capacity", in(Deferral), "count", "How many of each of those events can be kept. The default is 16."},
  {"final", states, "flag", "Entering it completes its parent."},
  {"type", states, "behaviour_type", "A host node of the kind `state`, which gives it more keys."},
  {"priority", in(Layer), "integer", "Layers step in rising order of this."},
  {"any", machines | in(Layer), "any_transitions", "Transitions from every state in it."},

  // Transitions.
  {"to", transitions | in(Initial), "names", "A state's name or path, or a list of them."},
  {"to", in(PseudoState), "names", "Where it leads the first time."},
  {"when", transitions, "condition", "A condition, or a list of them that must all hold."},
  {"after", transitions, "number", "Seconds in this state."},
  {"priority", transitions, "integer", "The highest wins. The default is 0."},
  {"do", transitions | in(Initial, PseudoState), "steps", "Steps that run on the way."},
  {"event", transitions, "names", "An event, a list of them, or \"*\"."},
  {"immediate", transitions, "flag", "It is also tried between ticks."},
  {"done", transitions, "flag", "It waits until this state has completed."},
  {"consume", transitions, "flag", "It has no target, but competes like one that has."},
  {"internal", in(Transition), "flag", "The source stays active if every target is inside it."},
  {"reenter", in(AnyTransition), "flag", "It fires even if its target is active."},

  // Systems.
  {"id", in(System), "anything", "What messages call it."},
  {"name", in(System), "anything", "What people call it."},
  {"extends", in(System), "system_name", "A built-in system or the path of one, to build on."},
  {"topology", in(System), "topology", "The kind of graph that it is for."},
  {"include", in(System), "paths", "Files whose types, events and nodes it adds."},
  {"precision", in(System), "precision", "With double, each float, vector and matrix has 64 bits."},
  {"features", in(System), "features", "What its graphs may do."},
  {"types", files | in(System), "types", "Its handles, enums and structs."},
  {"constants", files | contained | in(System), "constants",
   "Like variables, but never assigned or saved."},
  {"functions", files | contained | in(System), "functions", "Functions by name."},
  {"variables", files | contained | in(System), "variables", "Each is a literal, or has a type."},
  {"shared", in(System), "variables", "Variables of which a world has one copy."},
  {"events", files | contained | in(System), "events", "Each maps its fields to their types."},
  {"nodes", in(System), "node_types", "The node types that it adds."},
  {"tables", files | in(System), "tables", "The columns of each table."},
  {"variables", in(Features), "flag", "Graphs may declare variables."},
  {"loops", in(Features), "flag", "Triggers may form a cycle."},
  {"fan_out", in(Features), "flag", "Without it, a bare id is a jump that never comes back."},
  {"hierarchical_states", in(Features), "flag", "States may hold states."},
  {"parallel_layers", in(Features), "flag", "There may be more than one layer."},
  {"transition_conditions", in(Features), "flag", "Transitions may have `when` and `after`."},
  {"enum", in(EnumType), "name_list", "Its values."},
  {"struct", in(StructType), "fields", "Its fields by name."},

  // Functions.
  {"inputs", in(Function), "function_inputs", "Its inputs, in the order that a call gives them."},
  {"locals", in(Function), "constants", "Variables that start afresh in each call."},
  {"steps", in(Function), "steps", "Steps that run first. They can't wait."},
  {"result", in(Function), "expression", "What it gives, once the steps have run."},
  {"type", in(Function), "type_name", "The type of the result, if that is not plain."},

  // Node types.
  {"kind", in(NodeType), "node_kind", "When the node runs, and for how long."},
  {"value", in(FormulaOutput), "expression", "The expression that gives it."},
  {"type", declarations, "type_name",
   "A built-in type, one under `types`, `list<T>`, `map<K, V>` or `key<table>`."},
  {"title", ports | in(NodeType, FormulaOutput), "anything", "What a palette calls it."},
  {"category", in(NodeType), "anything", "The heading under which it is listed."},
  {"inputs", in(NodeType, Multiport), "input_ports", "Its inputs by name."},
  {"outputs", in(NodeType), "mapping", "Each has a type, or in a formula, an expression."},
  {"outputs", in(Multiport), "output_ports", "The outputs of each item."},
  {"triggers", in(NodeType, Multiport), "name_list", "Its trigger outputs."},
  {"pins", in(NodeType), "name_list", "Its trigger inputs. The first one starts it."},
  {"multiports", in(NodeType), "multiports", "Groups of ports that repeat."},
  {"state_bytes", in(NodeType), "count", "Memory for the host inside the instance."},
  {"if_empty", in(NodeType), "name", "A trigger that fires, without asking the host, if no item is on offer."},
  {"gives_way", in(NodeType), "flag", "Another node type or graph may take its name."},
  {"stops", in(NodeType), "flag", "The graph stops after this action."},

  // Variables, ports and events.
  {"default", in(Variable, Constant), "anything", "Its value at the start."},
  {"private", in(Variable), "flag", "The generated header leaves it out."},
  {"min", ports, "number", "The least that a constant may be."},
  {"max", ports, "number", "The most that a constant may be."},
  {"capacity", declarations, "capacity", "The most bytes of a string, or items of a list or map."},
  {"item_capacity", declarations, "capacity", "That of each item of a list, or value of a map."},
  {"key_capacity", declarations, "capacity", "The most bytes of a string that is a map's key."},
  {"default", in(EventField, InputPort, Column, FunctionInput), "anything",
   "Its value where it is left out."},
  {"connection_only", in(InputPort), "flag", "It takes no constant."},
  {"optional", in(InputPort), "flag",
   "It may be left out, and the host then sees that it is empty."},
  {"multi", in(InputPort), "flag", "It takes the first of a list that is not empty."},
  {"extra", in(InputPort), "flag",
   "It is optional, and if it comes last in a latent node, a generated header's method omits it."},
  {"from", in(InputPort), "name",
   "Fills it in from an earlier input: `Text.key` is a text's key, and `Speaker.name` a row's cell."},
  {"holes", in(Column), "flag", "Its texts may have holes, which read the file's variables."},
  {"at_least", in(Capacity), "count", "The least that it is, however little the graph needs."},
  {"buffer", in(Event), "number",
   "For how many seconds a state machine offers it until it is taken."},

  // Saves.
  {"was", contained | nodes | short_steps | items | states | in(Variable, EventField), "names",
   "Its earlier name, or a list of them, so that older saves still load."},
  {"was", in(Event), "names_or_field", "Its earlier name, or a list of them."},
  {"removed", files | contained | in(System), "names_or_nothing",
   "The names of things whose saved state may be dropped."},

  // Scenarios.
  {"graph", in(Scenario, Reload, Create), "path", "The path of the graph from this file."},
  {"functions", in(Scenario), "path", "A graph or system whose functions are tested by themselves."},
  {"use", in(Scenario), "name",
   "A graph that is tested as a node: its path, or the name by which `graph` uses it. "
   "Beside `functions`, the graph of that container whose functions are tested."},
  {"inputs", in(Scenario), "mapping", "The inputs of the graph under `use`."},
  {"strings", in(Scenario, Reload), "path", "The path of a translation to apply."},
  {"dt", in(Scenario), "number", "The length of a tick. The default is 1/60."},
  {"seed", in(Scenario), "count", "Seeds the random functions."},
  {"variables", in(Scenario), "mapping", "Values that are set before the start."},
  {"capacities", in(Scenario), "mapping", "The most instances of a graph, by its file's stem."},
  {"message_budget", in(Scenario), "count", "How many messages one call may deliver before it is a storm."},
  {"set", in(ScenarioStep), "mapping", "Sets variables, or shared variables."},
  {"send", in(ScenarioStep), "send", "Sends an event."},
  {"broadcast", in(ScenarioStep), "send", "Sends an event to every instance that has it."},
  {"create", in(ScenarioStep), "create", "Makes an instance of a graph, and starts it."},
  {"call", in(ScenarioStep), "call", "Calls a function of the file under `functions`."},
  {"tick", in(ScenarioStep), "count_or_nothing", "Runs this many ticks of `dt`."},
  {"advance", in(ScenarioStep), "number", "Runs one tick of this many seconds."},
  {"evaluate", in(ScenarioStep), "nothing", "Evaluates a dataflow graph."},
  {"mark_dirty", in(ScenarioStep), "name", "Counts a variable or node as changed."},
  {"resume", in(ScenarioStep), "resume", "Resumes a waiting host node."},
  {"choose", in(ScenarioStep), "choose", "Takes an option on offer."},
  {"stubs", in(Scenario, ScenarioStep), "mapping", "What host nodes answer, by node type or id."},
  {"steps", in(Scenario), "scenario_steps", "What happens after the start."},
  {"start", in(ScenarioStep), "anything", "Starts a graph."},
  {"stop", in(ScenarioStep), "name_or_nothing", "Stops the instance, or the one that it names."},
  {"recover", in(ScenarioStep), "name_or_nothing", "Lets a faulted instance go on. It may name one."},
  {"save", in(ScenarioStep), "name", "Takes a durable save under this name."},
  {"load", in(ScenarioStep), "name", "Goes on in a fresh instance that has loaded this save."},
  {"reload", in(ScenarioStep), "reload", "Hot-reloads into this graph."},
  {"show", in(ScenarioStep), "names_or_nothing",
   "Prints the state, with any variables of used graphs that it names."},
  {"expect", in(ScenarioStep), "expect", "Checks what it lists."},
  {"at", in(ScenarioStep), "name",
   "Beside a step, the instance that it is for: a name from `create`, or one such as `wolf#2`."},
  {"replaces", in(Reload), "name", "The stem of the graph whose place it takes, in a world."},
  {"as", in(Create), "name", "The name by which later steps know it."},
  {"set", in(Create), "mapping", "Values that are set before it starts."},
  {"start", in(Create), "name", "The graph of a container that it starts in. The default is the first."},
  {"event", in(Send), "name", "The event to send."},
  {"values", in(Send), "mapping", "The values of its fields."},
  {"function", in(Call), "name", "The function to call."},
  {"inputs", in(Call), "arguments", "Its inputs by name, or a list of them in order."},
  {"node", in(Resume, Choose), "name", "The node, if several are waiting."},
  {"trigger", in(Resume), "name", "The trigger that it fires."},
  {"outputs", in(Resume), "mapping", "The values of its outputs."},
  {"option", in(Choose), "name", "The option's id, or its number from 1."},
  {"variables", in(Expect), "mapping", "The values of these variables."},
  {"shared", in(Expect), "mapping", "The values of these shared variables."},
  {"instances", in(Expect), "mapping", "How many instances of these graphs run, by their files' stems."},
  {"errors", in(Expect), "errors", "Which of `fault`, `misfit` and `storm` have happened, and were not yet expected."},
  {"outputs", in(Expect), "mapping", "The values of these outputs."},
  {"result", in(Expect), "anything", "What the last `call` gave."},
  {"trigger", in(Expect), "name_or_nothing",
   "The trigger by which the graph under `use` has left, or null if it hasn't."},
  {"states", in(Expect), "anything", "The paths of the active leaf states."},
  {"waiting", in(Expect), "anything", "The ids of the running nodes."},
  {"options", in(Expect), "anything", "The options on offer."},
  {"status", in(Expect), "status", "What the instance is doing."},
  {"log", in(Expect), "anything", "The messages since the last `expect`."},
  {"calls", in(Expect), "anything", "The calls of host nodes since the last `expect`."},
  {"events", in(Expect), "anything", "The events that the graph sent since the last `expect`."},
  {"tolerance", in(Scenario, Expect), "number", "How far floats may differ. The default is 1e-5."},
};
// clang-format on

}  // namespace key_table

std::vector<std::vector<std::string_view>> list_key_names() {
  std::vector<std::vector<std::string_view>> names;
  for (const MappingDefinition& definition : all_mappings) {
    std::ranges::transform(keys_of(definition.mapping), std::back_inserter(names.emplace_back()),
                           &KeyDefinition::name);
  }
  return names;
}

}  // namespace

std::span<const MappingDefinition> mapping_definitions() {
  return all_mappings;
}

std::vector<KeyDefinition> keys_of(Mapping mapping) {
  std::vector<KeyDefinition> keys;
  std::ranges::copy_if(key_table::rows, std::back_inserter(keys), [&](const KeyDefinition& key) {
    return (key.mappings & key_table::in(mapping)) != 0;
  });
  return keys;
}

const std::vector<std::string_view>& key_names(Mapping mapping) {
  static const std::vector<std::vector<std::string_view>> names = list_key_names();
  return names[static_cast<std::size_t>(mapping)];
}

}  // namespace gsg::compiler
