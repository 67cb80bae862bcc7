// What each slot takes. The keys come from the language's own table, which says little about some
// values, so the rows here say which names those can be.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/analysis/check/short_steps.hpp"
#include "compiler/ide/names/slot.hpp"

namespace gsg::compiler::naming {
namespace {

std::vector<Rule> graph_rules() {
  return {
      {.takes = "graphs", .named = "contained"},
      {.takes = "nodes", .named = "node"},
      // What is within a node of an unknown type is most likely steps.
      {.takes = "node", .named = "steps"},
      {.takes = "steps", .named = "steps"},
      {.takes = "outputs", .named = "expression"},
      {.takes = "uses", .named = "used_path"},
      {.takes = "creates", .named = "created_path"},
      {.takes = "limits", .keys = Mapping::Limits},
      {.takes = "other_values", .names = Words::Variables, .named = "constant"},
      {.takes = "expression", .names = Words::Members, .named = "expression"},
      {.takes = "literal", .words = Words::Labels, .names = Words::Members, .named = "literal"},
      {.takes = "flag", .words = Words::Choices, .choices = {"true", "false"}},
      {.takes = "choice", .words = Words::Choices},
      {.takes = "node_type_name", .words = Words::NodeTypes},
      {.takes = "behaviour_type", .words = Words::Behaviours},
      {.takes = "event_name", .words = Words::Events},
      {.takes = "variable_name", .words = Words::Variables},
      {.takes = "graph_name", .words = Words::Graphs},
      {.takes = "exit_name", .words = Words::Exits},
      {.takes = "states", .named = "state"},
      {.takes = "layers", .named = "layer"},
      {.takes = "initial", .words = Words::Children, .keys = Mapping::Initial},
      {.takes = "children", .words = Words::Children},
      {.takes = "targets", .words = Words::Targets},
      {.takes = "history", .words = Words::Choices, .choices = {"shallow", "deep"}},
      {.takes = "transitions", .keys = Mapping::Transition},
      {.takes = "any_transitions", .keys = Mapping::AnyTransition},
      {.takes = "deferrals", .words = Words::Events, .keys = Mapping::Deferral},
      {.takes = "placed_nodes", .names = Words::NodeIds},
      {.takes = "placed_states", .names = Words::StatePaths},
      {.takes = "placed_cards", .names = Words::Cards},
      {.takes = "placed_graphs", .names = Words::Graphs, .named = "editor"},
  };
}

std::vector<Rule> declaration_rules() {
  return {
      {.takes = "system", .words = Words::Systems, .keys = Mapping::System},
      {.takes = "system_choice", .words = Words::Systems, .keys = Mapping::System},
      {.takes = "system_name", .words = Words::Systems},
      {.takes = "topology",
       .words = Words::Choices,
       .choices = {"flow", "dataflow", "state_machine"}},
      {.takes = "precision", .words = Words::Choices, .choices = {"single", "double"}},
      {.takes = "features", .keys = Mapping::Features},
      {.takes = "type_name", .words = Words::Types},
      {.takes = "capacity", .keys = Mapping::Capacity},
      {.takes = "variables", .named = "variable"},
      {.takes = "variable", .keys = Mapping::Variable},
      {.takes = "constants", .named = "constant"},
      {.takes = "constant", .keys = Mapping::Constant},
      {.takes = "functions", .named = "function"},
      {.takes = "function", .keys = Mapping::Function},
      {.takes = "function_inputs", .named = "function_input"},
      {.takes = "function_input", .words = Words::Types, .keys = Mapping::FunctionInput},
      // An event or a type may be declared again by a graph that is used.
      {.takes = "events", .names = Words::Events, .named = "event"},
      {.takes = "event", .keys = Mapping::Event, .names = Words::Inputs, .named = "field"},
      {.takes = "types", .names = Words::Types, .named = "type"},
      {.takes = "type", .words = Words::Choices, .choices = {"handle"}},
      {.takes = "enum_values", .words = Words::Labels},
      {.takes = "fields", .names = Words::Inputs, .named = "field"},
      {.takes = "field", .words = Words::Types, .keys = Mapping::EventField},
      {.takes = "tables", .names = Words::Types, .named = "columns"},
      {.takes = "columns", .names = Words::Inputs, .named = "column"},
      {.takes = "column", .words = Words::Types, .keys = Mapping::Column},
      {.takes = "data", .names = Words::Types, .named = "rows"},
      {.takes = "rows", .names = Words::Members, .named = "input_values"},
      {.takes = "input_values", .names = Words::Inputs, .named = "literal"},
      {.takes = "node_types", .named = "node_type"},
      {.takes = "node_type", .keys = Mapping::NodeType},
      {.takes = "node_kind",
       .words = Words::Choices,
       .choices = {"formula", "pure", "query", "action", "latent", "process", "state"}},
      {.takes = "multiports", .named = "multiport"},
      {.takes = "multiport", .keys = Mapping::Multiport},
      {.takes = "input_ports", .named = "input_port"},
      {.takes = "input_port", .words = Words::Types, .keys = Mapping::InputPort},
      {.takes = "output_ports", .named = "output_port"},
      {.takes = "output_port", .words = Words::Types, .keys = Mapping::OutputPort},
      {.takes = "formula_outputs", .named = "formula_output"},
      {.takes = "formula_output", .keys = Mapping::FormulaOutput},
  };
}

std::vector<Rule> scenario_rules() {
  return {
      {.takes = "scenario", .keys = Mapping::Scenario},
      {.takes = "scenario_steps", .words = Words::Steps, .keys = Mapping::ScenarioStep},
      {.takes = "used_name", .words = Words::Used},
      {.takes = "run_variables", .names = Words::RunVariables, .named = "literal"},
      {.takes = "run_variable_name", .words = Words::RunVariables},
      {.takes = "run_outputs", .names = Words::RunOutputs, .named = "literal"},
      {.takes = "run_node_name", .words = Words::RunNodes},
      {.takes = "run_state_name", .words = Words::RunStates},
      {.takes = "send", .words = Words::Events, .keys = Mapping::Send, .subject = "event"},
      {.takes = "call", .words = Words::Functions, .keys = Mapping::Call, .subject = "function"},
      {.takes = "function_name", .words = Words::Functions},
      {.takes = "resume", .words = Words::RunNodes, .keys = Mapping::Resume, .subject = "node"},
      {.takes = "output_values", .names = Words::Outputs, .named = "literal"},
      {.takes = "choose", .words = Words::Options, .keys = Mapping::Choose},
      {.takes = "option_name", .words = Words::Options},
      {.takes = "stubs", .names = Words::HostNodes, .named = "stub"},
      {.takes = "stub", .names = Words::Outputs, .named = "literal"},
      {.takes = "reload", .keys = Mapping::Reload},
      {.takes = "create", .keys = Mapping::Create},
      {.takes = "expect", .keys = Mapping::Expect},
      {.takes = "host_call", .words = Words::HostNodes, .subject = "type"},
      {.takes = "host_node_name", .words = Words::HostNodes},
      {.takes = "sent_event", .words = Words::Events, .subject = "name"},
      {.takes = "errors", .words = Words::Choices, .choices = {"fault", "misfit", "storm"}},
      {.takes = "status",
       .words = Words::Choices,
       .choices = {"new", "running", "finished", "faulted"}},
  };
}

/// The rule for a key of which the language's table says less. Its owner is the name of a mapping
/// there, or of a rule whose mappings that table lacks. Without an owner it holds for any.
struct Refinement {
  std::string_view owner;
  std::string_view key;
  std::string_view takes;
};

constexpr Refinement refinements[] = {
    {"variant_file", "extends", "used_path"},
    {"variant_file", "constants", "other_values"},
    {"variant_file", "variables", "other_values"},
    {"contained_graph", "visits", "variable_name"},
    {"initial", "to", "children"},
    {"enum_type", "enum", "enum_values"},
    {"node_type", "outputs", "output_ports"},
    {"data_node", "type", "node_type_name"},
    {"flow_node", "type", "node_type_name"},
    {"log_step", "log", "text"},
    {"scenario", "functions", "path"},
    {"scenario", "use", "used_name"},
    {"scenario", "inputs", "run_variables"},
    {"scenario", "variables", "run_variables"},
    {"scenario_step", "mark_dirty", "run_variable_name"},
    {"scenario_step", "show", "run_variable_name"},
    {"call", "function", "function_name"},
    {"call", "inputs", "input_values"},
    {"resume", "outputs", "output_values"},
    {"choose", "option", "option_name"},
    {"expect", "variables", "run_variables"},
    {"expect", "shared", "run_variables"},
    {"expect", "outputs", "run_outputs"},
    {"expect", "result", "literal"},
    {"expect", "trigger", "exit_name"},
    {"expect", "states", "run_state_name"},
    {"expect", "waiting", "run_node_name"},
    {"expect", "options", "option_name"},
    {"expect", "calls", "host_call"},
    {"expect", "events", "sent_event"},
    {"host_call", "type", "host_node_name"},
    {"host_call", "node", "run_node_name"},
    {"host_call", "inputs", "input_values"},
    {"sent_event", "name", "event_name"},
    {"sent_event", "values", "input_values"},
    {"stub", "when", "input_values"},
    {"stub", "trigger", "name"},
    {"editor", "nodes", "placed_nodes"},
    {"editor", "states", "placed_states"},
    {"editor", "cards", "placed_cards"},
    {"editor", "graphs", "placed_graphs"},
    {"", "creates", "creates"},
    {"", "data", "data"},
    {"", "default", "literal"},
    {"", "to", "targets"},
    {"", "event", "event_name"},
    {"", "after", "expression"},
    {"", "for", "expression"},
    {"", "set", "run_variables"},
    {"", "stubs", "stubs"},
    {"", "start", "graph_name"},
    {"", "values", "input_values"},
    {"", "node", "run_node_name"},
};

std::string_view name_of(Mapping mapping) {
  return mapping_definitions()[static_cast<std::size_t>(mapping)].name;
}

Slot slot_of_key(const Slot& slot, Mapping mapping, const KeyDefinition& key) {
  const auto* const refined = std::ranges::find_if(refinements, [&](const Refinement& row) {
    return row.key == key.name && (row.owner.empty() || row.owner == name_of(mapping));
  });
  const std::string_view takes = refined != std::end(refinements) ? refined->takes : key.value;
  if (takes == "condition" || key.name == "if" || key.name == "while") {
    return slot.inner("expression", bool_type);
  }
  if (takes == "text") {
    return slot.inner("expression", string_type(0));
  }
  // A default has the type of what is declared, and a scenario's result that of its last call.
  return slot.inner(takes, takes == "expression" ? std::nullopt : slot.type);
}

void add_language_keys(std::vector<KnownKey>& keys, const Slot& slot, Mapping mapping) {
  for (const KeyDefinition& key : keys_of(mapping)) {
    const auto is_same = [&](const KnownKey& known) { return known.offer.name == key.name; };
    if (std::ranges::none_of(keys, is_same)) {
      keys.push_back(
          {{.name = std::string(key.name), .kind = Kind::Key, .doc = std::string(key.doc)},
           slot_of_key(slot, mapping, key)});
    }
  }
}

/// The first key of each short step is its word.
constexpr Mapping short_steps[] = {Mapping::IfStep, Mapping::ForStep, Mapping::WhileStep,
                                   Mapping::WaitStep, Mapping::LogStep};

const checking::NodeForm* form_of(const Slot& slot, const Tree& mapping) {
  const auto node = slot.reading->nodes.find(spot_of(mapping.span));
  const bool is_node = node != slot.reading->nodes.end() && mapping.find("type") != nullptr;
  return is_node ? slot.reading->analysis.drafts[node->second].form : nullptr;
}

std::vector<KnownKey> node_keys(const Slot& slot, const Tree& node) {
  std::vector<KnownKey> keys;
  if (node.find("type") != nullptr) {
    const checking::NodeForm* form = form_of(slot, node);
    keys = form != nullptr ? port_keys(slot, *form, form->own) : keys;
    const bool is_data = form != nullptr && form->is_data();
    add_language_keys(keys, slot, is_data ? Mapping::DataNode : Mapping::FlowNode);
    if (slot.takes == "steps") {
      add_language_keys(keys, slot, Mapping::InlineNode);
    }
    return keys;
  }
  for (const Mapping step : short_steps) {
    if (node.find(key_names(step).front()) != nullptr) {
      add_language_keys(keys, slot, step);
      return keys;
    }
  }
  // Nothing says yet what kind of node it is, so the keys are those that would.
  const auto add_first_key = [&](Mapping mapping) {
    std::vector<KnownKey> all;
    add_language_keys(all, slot, mapping);
    keys.push_back(std::move(all.front()));
  };
  add_first_key(Mapping::DataNode);
  if (slot.reading->system().topology != Topology::Dataflow || slot.takes == "steps") {
    std::ranges::for_each(short_steps, add_first_key);
  }
  return keys;
}

Mapping mapping_of_file(const Slot& slot, const Tree& file) {
  if (file.find("extends") != nullptr && file.find("system") == nullptr) {
    return Mapping::VariantFile;
  }
  if (file.find("graphs") != nullptr) {
    return Mapping::ContainerFile;
  }
  const bool is_machine = slot.reading->system().topology == Topology::StateMachine ||
                          file.find("states") != nullptr || file.find("layers") != nullptr;
  return is_machine ? Mapping::MachineFile : Mapping::GraphFile;
}

/// The mappings whose keys depend on what is written in them.
std::vector<Mapping> mappings_of(const Slot& slot, const Tree& mapping) {
  const bool is_machine = slot.reading->system().topology == Topology::StateMachine;
  if (slot.takes == "file") {
    const Mapping file = mapping_of_file(slot, mapping);
    const bool has_body = mapping.find("nodes") != nullptr || mapping.find("states") != nullptr ||
                          mapping.find("layers") != nullptr || file == Mapping::VariantFile;
    return has_body ? std::vector{file} : std::vector{file, Mapping::ContainerFile};
  }
  if (slot.takes == "contained") {
    return {is_machine ? Mapping::ContainedMachine : Mapping::ContainedGraph};
  }
  if (slot.takes == "state" || slot.takes == "layer") {
    if (mapping.find("history") != nullptr && mapping.find("to") != nullptr) {
      return {Mapping::PseudoState};
    }
    return {slot.takes == "state" ? Mapping::State : Mapping::Layer};
  }
  if (slot.takes == "type") {
    return {Mapping::EnumType, Mapping::StructType};
  }
  const std::optional<Mapping> fixed = rule_of(slot).keys;
  return fixed ? std::vector{*fixed} : std::vector<Mapping>();
}

}  // namespace

const Rule& rule_of(const Slot& slot) {
  static const std::unordered_map<std::string_view, Rule> rules = [] {
    std::unordered_map<std::string_view, Rule> all;
    for (const auto& group : {graph_rules(), declaration_rules(), scenario_rules()}) {
      for (const Rule& rule : group) {
        all.emplace(rule.takes, rule);
      }
    }
    return all;
  }();
  static const Rule nothing;
  const auto found = rules.find(slot.takes);
  return found != rules.end() ? found->second : nothing;
}

std::vector<KnownKey> known_keys(const Slot& slot, const Tree& mapping) {
  if (slot.takes == "node" || slot.takes == "steps") {
    return node_keys(slot, mapping);
  }
  std::vector<KnownKey> keys;
  if (slot.takes == "item") {
    const checking::NodeForm& form = *slot.reading->analysis.drafts[slot.place.node].form;
    keys = port_keys(slot, form, *slot.item);
    add_language_keys(keys, slot, form.is_data() ? Mapping::DataItem : Mapping::FlowItem);
  } else if (const checking::NodeForm* behaviour = slot.takes == "state" || slot.takes == "layer"
                                                       ? form_of(slot, mapping)
                                                       : nullptr) {
    keys = port_keys(slot, *behaviour, behaviour->own);
    add_language_keys(keys, slot, Mapping::InlineNode);
  }
  const std::vector<Mapping> mappings = mappings_of(slot, mapping);
  for (const Mapping each : mappings) {
    add_language_keys(keys, slot, each);
  }
  for (const Refinement& row : refinements) {
    if (mappings.empty() && !row.owner.empty() && row.owner == slot.takes) {
      keys.push_back({{.name = std::string(row.key), .kind = Kind::Key}, slot.inner(row.takes)});
    }
  }
  const Tree* kind = slot.takes == "node_type" ? mapping.find("kind") : nullptr;
  for (KnownKey& key : keys) {
    if (kind != nullptr && kind->text == "formula" && key.offer.name == "outputs") {
      key.slot.takes = "formula_outputs";
    }
  }
  return keys;
}

}  // namespace gsg::compiler::naming
