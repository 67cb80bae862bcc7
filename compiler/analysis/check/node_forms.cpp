#include "compiler/analysis/check/node_forms.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/creations.hpp"
#include "compiler/analysis/check/functions.hpp"
#include "compiler/analysis/check/globals.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/world_types.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/system/load.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::checking {
namespace {

std::optional<Type> type_of_form(PortForm form, const System& system) {
  switch (form) {
    case PortForm::Bool:
      return bool_type;
    case PortForm::Int:
      return int_type;
    case PortForm::Float:
      return system.real();
    case PortForm::Seconds:
      return double_type;
    case PortForm::String:
      return string_type(default_text_capacity);
    case PortForm::Instance:
      return instance_type;
    default:
      return std::nullopt;
  }
}

void add_built_in_inputs(PortGroup& group, const std::vector<BuiltInPort>& ports,
                         const System& system) {
  for (const BuiltInPort& port : ports) {
    if (!is_value(port.form)) {
      group.keys.push_back(port.name);
      continue;
    }
    InputPort& input = group.inputs.emplace_back(InputPort{
        .name = port.name, .type = type_of_form(port.form, system), .optional = port.optional});
    if (!port.default_value.empty()) {
      input.default_value =
          Tree{.kind = Tree::Kind::Scalar, .text = std::string(port.default_value)};
    }
  }
}

void add_declared_inputs(PortGroup& group, const std::vector<Port>& ports) {
  for (const Port& port : ports) {
    group.inputs.push_back({.name = port.name,
                            .type = port.type,
                            .default_value = port.default_value,
                            .optional = port.optional,
                            .declared = &port});
  }
}

void add_declared_outputs(PortGroup& group, const std::vector<Port>& ports) {
  for (const Port& port : ports) {
    group.outputs.push_back({port.name, port.type});
  }
}

NodeForm built_in_form(const BuiltInNode& node, EventId event, const CheckedProgram& program) {
  const bool is_data = node.pins.empty() && node.triggers.empty();
  NodeForm form{.family = is_data ? Family::BuiltInData : Family::Flow,
                .kind = node.kind,
                .pins = {node.pins.begin(), node.pins.end()},
                .typing = node.typing,
                .traits = node.traits,
                .built_in = &node,
                .event = event};
  add_built_in_inputs(form.own, node.inputs, program.system);
  for (const BuiltInPort& port : node.outputs) {
    const Type type = type_of_form(port.form, program.system).value_or(program.system.real());
    form.own.outputs.push_back(
        {.name = std::string(port.name), .type = type, .is_live = port.is_live});
  }
  for (const BuiltInTrigger& trigger : node.triggers) {
    form.own.triggers.push_back({trigger.name, trigger.role});
  }
  if (node.cases.present) {
    PortGroup& cases = form.multiports.emplace_back(
        PortGroup{.name = "Cases", .triggers = {{"Output", node.cases.role}}});
    add_built_in_inputs(cases, node.cases.inputs, program.system);
  }
  if (event != none && node.traits.event_fields == EventFields::Inputs) {
    add_declared_inputs(form.own, program.events[event].fields);
  } else if (event != none) {
    add_declared_outputs(form.own, program.events[event].fields);
  }
  return form;
}

PortGroup declared_group(const PortSet& ports, bool output_is_update) {
  PortGroup group{.name = ports.name};
  add_declared_inputs(group, ports.inputs);
  add_declared_outputs(group, ports.outputs);
  for (const std::string& trigger : ports.triggers) {
    const bool is_update = output_is_update && trigger == "Output";
    group.triggers.push_back({trigger, is_update ? ListRole::Update : ListRole::Final});
  }
  return group;
}

Family family_of_kind(NodeTypeKind kind) {
  switch (kind) {
    case NodeTypeKind::Action:
    case NodeTypeKind::Latent:
      return Family::Flow;
    case NodeTypeKind::State:
      return Family::Behaviour;
    case NodeTypeKind::Formula:
      return Family::Formula;
    default:
      return Family::HostData;
  }
}

NodeForm declared_form(const NodeType& type, std::uint32_t index) {
  const bool is_latent = type.kind == NodeTypeKind::Latent;
  NodeForm form{.family = family_of_kind(type.kind),
                .kind = type.kind == NodeTypeKind::Formula ? NodeKind::Data : NodeKind::Host,
                .own = declared_group(type.own, is_latent),
                .pins = type.pins,
                .traits = {.waits = is_latent,
                           .holds_state = type.state_bytes > 0,
                           .ends_graph = type.stops,
                           .has_effects = family_of_kind(type.kind) == Family::Flow,
                           .exits = Exits::OfferedItem,
                           .world_role = type.world_role},
                .index = index};
  for (const PortSet& multiport : type.multiports) {
    form.multiports.push_back(declared_group(multiport, false));
  }
  return form;
}

NodeForm used_form(Checker& checker, const Blueprint& used) {
  NodeForm form{.family = Family::UsedDataflow, .used = &used};
  if (used.topology == Topology::Flow) {
    form.family = Family::Flow;
    form.kind = NodeKind::Use;
    form.pins = {"Start", "Stop"};
    form.traits = {.holds_state = true, .runs_others = true};
    form.own.triggers = {{"Done"}};
    for (const std::string_view exit : used.exits) {
      form.own.triggers.push_back({exit});
    }
    // An input of that name hides the trigger, which can then only be left out.
    const bool is_hidden = std::ranges::count(used.inputs, "Failed", &Variable::name) > 0;
    form.own.triggers.push_back({is_hidden ? "Failed " : "Failed"});
  }
  for (const Variable& input : used.inputs) {
    form.own.inputs.push_back({.name = input.name, .type = input.type, .initial = &input.initial});
  }
  std::ranges::transform(used.broken_names, std::back_inserter(form.own.keys), &Entry::key);
  for (const Entry* output :
       declarations_in(used.body->find("outputs"), "'outputs'", checker.diagnostics)) {
    form.own.outputs.push_back({output->key});
  }
  return form;
}

void list_group_keys(PortGroup& group, Mapping mapping) {
  for (const InputPort& input : group.inputs) {
    group.keys.push_back(input.name);
  }
  for (const TriggerPort& trigger : group.triggers) {
    group.keys.push_back(trigger.name);
  }
  std::ranges::copy(key_names(mapping), std::back_inserter(group.keys));
}

void list_form_keys(NodeForm& form) {
  const bool is_flow = form.family == Family::Flow;
  list_group_keys(form.own, is_flow ? Mapping::FlowNode : Mapping::DataNode);
  for (PortGroup& multiport : form.multiports) {
    form.own.keys.push_back(multiport.name);
    form.own.item_keys.push_back(multiport.name);
    list_group_keys(multiport, is_flow ? Mapping::FlowItem : Mapping::DataItem);
  }
}

void report_unknown_type(Checker& checker, const Unit& unit, const Tree& type) {
  const System& system = checker.program.system;
  std::vector<std::string_view> names;
  for (const Blueprint* user = unit.blueprint;
       user != nullptr && checker.diagnostics.wants_suggestions(); user = user->container) {
    for (const auto& use : user->uses) {
      names.push_back(use.first);
    }
    for (const auto& creation : user->creates) {
      names.push_back(creation.first);
    }
  }
  std::ranges::sort(names);
  for (const NodeType& declared : system.node_types) {
    names.push_back(declared.own.name);
  }
  for (const BuiltInNode& node : built_in_nodes()) {
    if (is_available(node, system.topology)) {
      names.push_back(node.name);
    }
  }
  for (const library::Function& function : library::functions()) {
    if (!function.node_type.empty()) {
      names.push_back(function.node_type);
    }
  }
  std::string near = checker.diagnostics.wants_suggestions() ? suggest(type.text, names) : "";
  if (find_function(checker, unit, type.text) != nullptr) {
    near = fmt::format("; a function is called in an expression or a step, as {}(...)", type.text);
  } else if (type.text == "Sequence") {
    near = "; any list of steps is a sequence, which fails if one of them does";
  }
  checker.report(codes::unknown_node_type, type.span,
                 fmt::format("the system '{}' has no node type '{}'{}", system.id, type.text,
                             near.empty() ? "; 'gsgc nodes' lists those that it has" : near));
}

std::optional<NodeForm> make_form(Checker& checker, std::string_view type, const Blueprint* used,
                                  EventId event) {
  if (used != nullptr) {
    return used_form(checker, *used);
  }
  const std::deque<NodeType>& declared = checker.program.system.node_types;
  for (std::uint32_t index = 0; index < declared.size(); ++index) {
    if (declared[index].own.name == type && declared[index].world_role == WorldRole::None) {
      return declared_form(declared[index], index);
    }
  }
  if (const BuiltInNode* node = find_built_in_node(type)) {
    NodeForm form = built_in_form(*node, event, checker.program);
    if (node->traits.world_role != WorldRole::None && !form.lacks_event()) {
      form.index = world_type_of(checker, *node, event);
    }
    return form;
  }
  const std::uint32_t function = library::find_node_type(type);
  if (function == none) {
    return std::nullopt;
  }
  return NodeForm{.family = Family::Function, .own = {.outputs = {{"Result"}}}, .index = function};
}

const NodeForm* cached_form(Checker& checker, std::string_view type, const Blueprint* used,
                            EventId event) {
  const auto known = checker.forms.find({type, used, event});
  if (known != checker.forms.end()) {
    return &known->second;
  }
  std::optional<NodeForm> form = make_form(checker, type, used, event);
  if (!form) {
    return nullptr;
  }
  form->own.name = type;
  list_form_keys(*form);
  return &checker.forms.emplace(std::tuple(type, used, event), std::move(*form)).first->second;
}

/// Its node type has a name that no other has, though two graphs may both write `type`.
const NodeForm* creation_form(Checker& checker, const Creation& creation, std::string_view type) {
  const NodeType& declared = checker.program.system.node_types[creation.node_type];
  const auto [known, is_new] = checker.forms.try_emplace({declared.own.name, nullptr, none});
  NodeForm& form = known->second;
  if (is_new) {
    form = declared_form(declared, creation.node_type);
    form.own.name = type;
    list_form_keys(form);
    for (const auto& foreign : creation.foreign_variables) {
      form.own.keys.emplace_back(foreign.first);
    }
  }
  return &form;
}

bool suits_topology(const NodeForm& form, const System& system, Topology topology) {
  if (form.built_in != nullptr) {
    return is_available(*form.built_in, topology);
  }
  if (form.used != nullptr) {
    return form.used->topology == Topology::Dataflow ||
           (form.used->topology == Topology::Flow && topology != Topology::Dataflow);
  }
  if (form.family == Family::HostData &&
      system.node_types[form.index].kind == NodeTypeKind::Process) {
    return topology == Topology::Dataflow;
  }
  if (form.family == Family::Behaviour) {
    return topology == Topology::StateMachine;
  }
  return form.family != Family::Flow || topology != Topology::Dataflow;
}

/// Reports a node that the unit can't have, and says whether it can.
bool check_topology(Checker& checker, const Unit& unit, const NodeForm& form, const Tree& type) {
  const System& system = checker.program.system;
  // A function has steps in every topology. One that it can't have is reported with the reason.
  if (unit.function != none && form.family == Family::Flow &&
      !(form.traits.has_effects && system.topology == Topology::Dataflow)) {
    return true;
  }
  const Topology topology =
      unit.blueprint->is_used_file ? unit.blueprint->topology : system.topology;
  if (!suits_topology(form, system, topology)) {
    checker.report(codes::wrong_topology, type.span,
                   fmt::format("a graph of the system '{}' can't have a {} node, since its "
                               "topology is {}",
                               system.id, type.text, topology_name(topology)));
    return false;
  }
  if (topology == Topology::Dataflow && !suits_topology(form, system, system.topology)) {
    checker.report(codes::wrong_topology, type.span,
                   fmt::format("a {} graph computes this dataflow graph afresh at each read, so it "
                               "can't have a {} node; pass that value in as an input",
                               topology_name(system.topology), type.text));
    return false;
  }
  return true;
}

}  // namespace

const NodeForm* find_form(Checker& checker, const Unit& unit, const Tree& node,
                          const Entry* named) {
  const Tree* type = node.find("type");
  if (read_name(type, "type", checker.diagnostics).empty()) {
    return nullptr;
  }
  if (const Creation* creation = find_creation(*unit.blueprint, type->text)) {
    refuse_foreign_variables(checker, *creation, node);
    const NodeForm* form =
        creation->node_type != none ? creation_form(checker, *creation, type->text) : nullptr;
    return form != nullptr && check_topology(checker, unit, *form, *type) ? form : nullptr;
  }
  Blueprint* const* used = find_used(checker, *unit.blueprint, type->text);
  if (used != nullptr && (*used == nullptr || (*used)->is_broken)) {
    return nullptr;
  }
  if (used != nullptr) {
    note_graph_use(checker, **used, type->span);
  }
  const NodeForm* form = cached_form(checker, type->text, used != nullptr ? *used : nullptr, none);
  if (form == nullptr) {
    report_unknown_type(checker, unit, *type);
    return nullptr;
  }
  if (!check_topology(checker, unit, *form, *type)) {
    return nullptr;
  }
  const Tree* event = form->lacks_event() ? node.find("Event") : nullptr;
  if (event == nullptr && named != nullptr && form->kind == NodeKind::OnEvent &&
      checker.events.contains(named->key)) {
    return cached_form(checker, type->text, nullptr, checker.events.at(named->key));
  }
  return event == nullptr
             ? form
             : cached_form(checker, type->text, nullptr, find_event(checker, *event, "Event"));
}

}  // namespace gsg::compiler::checking
