#include "compiler/analysis/check/scope.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/activations.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/functions.hpp"
#include "compiler/analysis/check/name_index.hpp"
#include "compiler/analysis/check/save_keys.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "compiler/analysis/check/tables.hpp"
#include "compiler/analysis/check/targets.hpp"
#include "compiler/analysis/check/texts.hpp"
#include "compiler/analysis/check/wordings.hpp"
#include "compiler/analysis/check/world_types.hpp"

namespace gsg::compiler::checking {
namespace {

using expression::NameKind;

constexpr std::string_view state_time_name = "__stateTime";
constexpr std::string_view event_name = "event";

/// An empty name stands for the only port.
template <typename Ports>
std::uint32_t find_named_port(const Ports& ports, std::string_view name) {
  if (name.empty()) {
    return ports.size() == 1 ? 0 : none;
  }
  const auto found = std::ranges::find(ports, name, &Ports::value_type::name);
  return found == ports.end() ? none : static_cast<std::uint32_t>(found - ports.begin());
}

/// `owner` is like "node 'swing'", and `noun` is what its ports are called.
template <typename Ports>
std::string explain_missing_port(const std::string& owner, std::string_view noun,
                                 std::string_view written, std::string_view name,
                                 const Ports& ports) {
  std::vector<std::string_view> names;
  names.reserve(ports.size());
  for (const auto& port : ports) {
    names.push_back(port.name);
  }
  if (!name.empty()) {
    return fmt::format("{} has no {} '{}'{}", owner, noun, name, offer_choices(name, names));
  }
  if (ports.empty()) {
    return fmt::format("{} has no {} to read", owner, noun);
  }
  return fmt::format("{} has more than one {}; name one, as in '{}.{}'", owner, noun, written,
                     names.front());
}

}  // namespace

bool PlaceScope::allows_random() const {
  return checker_->program.system.topology != Topology::Dataflow;
}

bool PlaceScope::allows_emptiness() const {
  return checker_->program.system.topology == Topology::Dataflow && place_.unit->function == none;
}

NameKind PlaceScope::kind_of(std::string_view name) const {
  const bool has_event = place_.event != none || place_.event_is_broken;
  if (name == event_name && has_event) {
    return NameKind::Node;
  }
  if (const Name* found = checker_->find_name(place_, name)) {
    return found->meaning == Meaning::Node ? NameKind::Node : NameKind::Value;
  }
  // These are known throughout a state machine, so that a misplaced one is explained.
  if (checker_->program.system.topology != Topology::StateMachine) {
    return NameKind::Unknown;
  }
  if (name == event_name) {
    return NameKind::Node;
  }
  return name == state_time_name ? NameKind::Value : NameKind::Unknown;
}

bool PlaceScope::has_port(std::string_view node, std::string_view port) const {
  if (node == event_name && place_.event != none) {
    return !port.empty() &&
           find_named_port(checker_->program.events[place_.event].fields, port) != none;
  }
  const Name* found = checker_->find_name(place_, node);
  return found != nullptr && found->meaning == Meaning::Node &&
         find_named_port(checker_->program.nodes[found->index].outputs, port) != none;
}

std::vector<std::string_view> PlaceScope::names() const {
  std::vector<std::string_view> visible =
      checker_->names_in(*place_.unit, {Meaning::Variable, Meaning::Input, Meaning::ConnectedInput,
                                        Meaning::Node, Meaning::Constant});
  for (NodeId let = place_.let; let != none; let = checker_->drafts[let].place.let) {
    visible.emplace_back(checker_->lets.at(let).name);
  }
  if (place_.hearer != none) {
    for (const Output& field : checker_->program.nodes[place_.hearer].outputs) {
      visible.emplace_back(field.name);
    }
  }
  if (place_.state != none) {
    visible.insert(visible.end(), {state_time_name, event_name});
  }
  return visible;
}

bool PlaceScope::has_function(std::string_view name) const {
  return find_function(*checker_, *place_.unit, name) != nullptr;
}

std::vector<std::string_view> PlaceScope::function_names() const {
  return function_names_in(*checker_, *place_.unit);
}

PlaceScope::Callee PlaceScope::find_callee(std::string_view name, Span span) {
  FunctionDraft& function = *find_function(*checker_, *place_.unit, name);
  note_function_use(*checker_, function, span);
  return define_function(*checker_, function, span) ? Callee{function.id, &function.inputs}
                                                    : Callee{};
}

void PlaceScope::note_name(const expression::Term& written, Span declaration) {
  note_use(*checker_, {Meaning::Variable, none, declaration}, written.text, written.head);
}

ExpressionId PlaceScope::add(ExpressionKind kind, const Type& type, std::uint32_t index,
                             std::uint32_t port, Span span) {
  return checker_->resolver.add({.kind = kind,
                                 .type = type,
                                 .index = index,
                                 .port = port,
                                 .node = place_.node,
                                 .span = span});
}

ExpressionId PlaceScope::read_value(std::string_view name, Span span) {
  const Name* found = checker_->find_name(place_, name);
  if (found == nullptr && place_.state == none) {
    checker_->report(codes::out_of_context, span,
                     "'__stateTime' is the time in the state where it is written, so it can't be "
                     "under 'nodes'");
    return none;
  }
  if (found == nullptr) {
    return add(ExpressionKind::StateTime, double_type, place_.state, place_.in_any ? 1 : 0, span);
  }
  note_use(*checker_, *found, name, span);
  if (found->meaning == Meaning::Broken) {
    return none;
  }
  if (const std::uint32_t port = find_bare_field(name);
      port != none && found->meaning != Meaning::Let && found->meaning != Meaning::LoopItem) {
    checker_->hidden_fields.try_emplace({place_.hearer, port}, span);
  }
  if (found->meaning == Meaning::ConnectedInput || found->meaning == Meaning::LoopItem) {
    return read_output(found->index, 0, span);
  }
  if (found->meaning == Meaning::Constant) {
    return read_constant(checker_->constants[found->index], span);
  }
  return read_variable(variable_of(*found), span);
}

ExpressionId PlaceScope::read_variable(VariableId variable, Span span) {
  return variable == none ? none
                          : add(ExpressionKind::Variable,
                                checker_->program.variables[variable].type, variable, 0, span);
}

ExpressionId PlaceScope::read_constant(DeclaredConstant& constant, Span span) {
  const Variable& declared = *constant.declared;
  if (constant.first_read == none) {
    return constant.first_read = checker_->resolver.constant(declared.type, declared.initial, span);
  }
  Expression read = checker_->program.expressions[constant.first_read];
  read.span = span;
  return checker_->resolver.add(std::move(read));
}

/// `none` for a `let` whose value had a mistake, and so has no type.
VariableId PlaceScope::variable_of(const Name& name) {
  if (name.meaning != Meaning::Let) {
    return name.index;
  }
  note_use_of_let(*checker_, name.index, place_);
  Let& let = checker_->lets.at(name.index);
  if (checker_->program.nodes[name.index].activation != place_.activation()) {
    return capture(*checker_, place_.activation(), {name.index, 0, let.name},
                   [&](const Place& start) {
                     PlaceScope outer(*checker_, start);
                     return outer.read_variable(outer.variable_of(name), name.declaration);
                   });
  }
  let.nodes_before_last_read = std::max(let.nodes_before_last_read, place_.position);
  const Draft& draft = checker_->drafts[name.index];
  return draft.is_defined && !draft.is_broken ? checker_->program.nodes[name.index].variable : none;
}

ExpressionId PlaceScope::read_output(NodeId node, std::uint32_t port, Span span) {
  const Draft& draft = checker_->drafts[node];
  if (draft.is_broken) {
    return none;
  }
  if (checker_->program.nodes[node].function != place_.unit->function) {
    checker_->report(codes::out_of_context, span,
                     fmt::format("a function reads variables and constants, but not the node '{}'; "
                                 "pass it in as an input",
                                 checker_->program.nodes[node].name));
    return none;
  }
  if (!draft.is_defined) {
    // Nodes are ordered by the names written in the graph, which leaves out those in formulas.
    checker_->report(codes::data_cycle, span,
                     fmt::format("'{}' is read before it is computed; pass it in as an input",
                                 checker_->program.nodes[node].name));
    return none;
  }
  if (!is_in_reach(*checker_, node, place_, span)) {
    return none;
  }
  if (!draft.form->is_data()) {
    return read_flow_output(node, port, span);
  }
  const Node& data = checker_->program.nodes[node];
  return data.activation == place_.activation() ? data.outputs[port].value
                                                : localise(data.outputs[port].value);
}

ExpressionId PlaceScope::read_flow_output(NodeId node, std::uint32_t port, Span span) {
  const CheckedProgram& program = checker_->program;
  const Output& output = program.nodes[node].outputs[port];
  checker_->read_outputs.emplace(node, port);
  if (output.is_live) {
    return add(ExpressionKind::IsRunning, output.type, node, port, span);
  }
  if (!captures_outputs_of(program, place_.activation(), node)) {
    return add(ExpressionKind::NodeOutput, output.type, node, port, span);
  }
  const Captured captured{node, port, program.nodes[node].name + "." + output.name};
  const auto read = [&](const Place& start) {
    return PlaceScope(*checker_, start).read_flow_output(node, port, span);
  };
  return read_variable(capture(*checker_, place_.activation(), captured, read), span);
}

/// A data node that an activation reads sees what that has captured, as if it were written there.
ExpressionId PlaceScope::localise(ExpressionId value) {
  if (place_.activation() == none) {
    return value;
  }
  const auto read_capture = [checker = checker_, place = place_](Expression& read) {
    if (read.kind != ExpressionKind::NodeOutput ||
        !captures_outputs_of(checker->program, place.activation(), read.index)) {
      return false;
    }
    const ExpressionId kept =
        PlaceScope(*checker, place).read_flow_output(read.index, read.port, read.span);
    read.kind = ExpressionKind::Variable;
    read.index = checker->program.expressions[kept].index;
    read.port = 0;
    return true;
  };
  return checker_->localisers.try_emplace(place_.activation(), checker_->program, read_capture)
      .first->second.rewrite(value);
}

ExpressionId PlaceScope::read_event_field(std::string_view field, Span span) {
  if (place_.event == none) {
    if (!place_.event_is_broken) {
      checker_->report(codes::out_of_context, span,
                       "an event's fields can only be read in a transition that has an 'event', "
                       "and only those that all its events begin with");
    }
    return none;
  }
  const Event& event = checker_->program.events[place_.event];
  const std::uint32_t port = find_named_port(event.fields, field);
  if (port == none) {
    checker_->report(codes::unknown_output, span,
                     explain_missing_port(fmt::format("event '{}'", event.name), "field",
                                          event_name, field, event.fields));
    return none;
  }
  note_use(*checker_, {Meaning::Variable, none, event.fields[port].span}, field, span);
  if (place_.own_activation == none) {
    return add(ExpressionKind::EventField, event.fields[port].type, place_.event, port, span);
  }
  const Captured captured{none, port, fmt::format("{}.{}", event_name, event.fields[port].name)};
  const auto read = [&](const Place& start) {
    return PlaceScope(*checker_, start).read_event_field(field, span);
  };
  return read_variable(capture(*checker_, place_.own_activation, captured, read), span);
}

ExpressionId PlaceScope::read_port(std::string_view node, Span node_span, std::string_view port,
                                   Span span) {
  const Name* found = checker_->find_name(place_, node);
  if (found == nullptr ||
      (node == event_name && (place_.event != none || place_.event_is_broken))) {
    return read_event_field(port, span);
  }
  note_use(*checker_, *found, node, node_span);
  const std::vector<Output>& outputs = checker_->program.nodes[found->index].outputs;
  const std::uint32_t index = find_named_port(outputs, port);
  if (index != none) {
    note_output_use(*checker_, found->index, port, span);
    return read_output(found->index, index, span);
  }
  const NodeForm* form = checker_->drafts[found->index].form;
  if (form != nullptr && !form->lacks_event()) {
    checker_->report(
        codes::unknown_output, span,
        explain_missing_port(fmt::format("node '{}'", node), "output", node, port, outputs));
  }
  return none;
}

std::uint32_t PlaceScope::find_bare_field(std::string_view name) const {
  return place_.hearer == none
             ? none
             : find_named_port(checker_->program.nodes[place_.hearer].outputs, name);
}

bool PlaceScope::has_bare_field(std::string_view name) const {
  return find_bare_field(name) != none;
}

std::optional<ExpressionId> PlaceScope::read_bare_field(std::string_view name, Span span) {
  const std::uint32_t port = find_bare_field(name);
  if (port == none) {
    return std::nullopt;
  }
  note_output_use(*checker_, place_.hearer, name, span);
  return read_output(place_.hearer, port, span);
}

ExpressionId PlaceScope::in_state(std::string_view path, Span span) {
  const System& system = checker_->program.system;
  if (system.topology != Topology::StateMachine) {
    checker_->report(codes::wrong_topology, span,
                     fmt::format("a graph of the system '{}' has no states to test", system.id));
    return none;
  }
  const auto [state, pseudo_state] = find_target(*checker_, place_, path, span);
  if (pseudo_state != none) {
    checker_->report(codes::bad_state, span,
                     fmt::format("'{}' is a history pseudo-state, which is never active", path));
    return none;
  }
  return state == none ? none : add(ExpressionKind::InState, bool_type, state, 0, span);
}

VariableId PlaceScope::assigned_variable(std::string_view name, Span span) {
  const Name* found = checker_->find_name(place_, name);
  const Meaning meaning = found != nullptr ? found->meaning : Meaning::Input;
  if (meaning == Meaning::Variable || meaning == Meaning::Let) {
    note_use(*checker_, *found, name, span);
    return variable_of(*found);
  }
  if (meaning == Meaning::Constant) {
    checker_->report(codes::read_only, span,
                     fmt::format("'{}' is a constant; to change it, move it to 'variables'", name));
  } else if (meaning == Meaning::LoopItem) {
    checker_->report(codes::read_only, span,
                     fmt::format("'{}' is set by its loop, and can only be read; copy it with a "
                                 "'let', or to change a list, count with 'i in 0..length(xs)'",
                                 name));
  } else if (meaning != Meaning::Broken) {
    checker_->report(codes::read_only, span,
                     fmt::format("'{}' can only be read; copy it into a variable", name));
  }
  return none;
}

bool PlaceScope::names_variable(const Tree& name) {
  if (read_name(&name, "Variable", checker_->diagnostics).empty()) {
    return false;
  }
  const Name* found = checker_->find_name(place_, name.text);
  if (found != nullptr && found->meaning != Meaning::Node) {
    return true;
  }
  const std::string near =
      suggest(name.text, checker_->names_in(*place_.unit, {Meaning::Variable, Meaning::Input}));
  checker_->report(codes::unknown_variable, name.span,
                   fmt::format("there is no variable '{}'{}", name.text,
                               near.empty() ? "; declare it under 'variables'" : near));
  return false;
}

ExpressionId PlaceScope::call_host(std::uint32_t node_type,
                                   const std::vector<ExpressionId>& arguments, Span span) {
  const CheckedProgram& program = checker_->program;
  const PortSet& ports = program.system.node_types[node_type].own;
  const bool is_query = program.system.node_types[node_type].kind == NodeTypeKind::Query;
  if (is_query && program.system.topology == Topology::Dataflow &&
      checker_->resolver.is_in_frame()) {
    checker_->report(codes::out_of_context, span,
                     fmt::format("a dataflow graph asks each query once in every evaluation, so "
                                 "{} can't be in a function or a loop; make it a node, and pass "
                                 "its value in",
                                 ports.name));
    return none;
  }
  Node node{.kind = NodeKind::Host,
            .name = place_.unit->name_prefix + ports.name,
            .key = place_.unit->key_prefix,
            .span = span,
            .outputs = {{ports.outputs.front().name, ports.outputs.front().type}},
            .node_type = node_type};
  if (place_.node != none) {
    node.name = program.nodes[place_.node].name + "." + ports.name;
    node.key = program.nodes[place_.node].key;
  } else if (place_.state != none) {
    node.name = program.states[place_.state].path + "." + ports.name;
    node.key = program.states[place_.state].key;
  }
  node.key += "#" + ports.name;
  node.key += twin_suffix(checker_->key_counts, node.key);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    node.inputs.push_back({ports.inputs[i].name, arguments[i]});
  }
  const NodeId id = checker_->add_node(std::move(node), {.place = place_, .is_defined = true});
  add_host_call(*checker_, id);
  return program.nodes[id].outputs.front().value;
}

ExpressionId PlaceScope::read_self(Span span) {
  std::vector<Variable>& variables = checker_->program.variables;
  if (checker_->self == none) {
    checker_->self = static_cast<VariableId>(variables.size());
    variables.push_back({.name = "self",
                         .span = span,
                         .type = instance_type,
                         .initial = default_value(instance_type),
                         .hidden = true,
                         .keeping = Keeping::Self});
  }
  return read_variable(checker_->self, span);
}

ExpressionId PlaceScope::read_is_running(ExpressionId instance, Span span) {
  return call_host(is_running_type(*checker_), {instance}, span);
}

ExpressionId PlaceScope::read_variable_of(ExpressionId instance, std::string_view name, Span span) {
  const std::vector<Variable>& declared = checker_->declared_by_system;
  const auto variable = std::ranges::find(declared, name, &Variable::name);
  if (variable == declared.end()) {
    report_unreadable_variable(*checker_, name, span);
    return none;
  }
  note_use(*checker_, {Meaning::Variable, none, variable->span}, name, span);
  const ExpressionId if_gone = checker_->resolver.constant(variable->type, variable->initial, span);
  return call_host(reading_type(*checker_, *variable), {instance, if_gone}, span);
}

void PlaceScope::check_argument(const Port& port, ExpressionId value, Span span) {
  if (value == none || (!port.min && !port.max)) {
    return;
  }
  const Expression& argument = checker_->program.expressions[value];
  if (argument.kind == ExpressionKind::Constant) {
    check_range(argument.constant(), port, span, checker_->diagnostics);
  } else if (const std::optional<double> number = checker_->resolver.fold(value)) {
    check_range({.numbers = {*number}}, port, span, checker_->diagnostics);
  }
}

std::string_view PlaceScope::language_at(Span span) const {
  return checking::language_at(*checker_, span);
}

ExpressionId PlaceScope::read_translated(const Type& type, const Constant& value, Span span) {
  return translated_constant(*checker_, type, value, span);
}

std::map<std::uint32_t, ExpressionId> PlaceScope::read_cells_with_holes(std::uint32_t table,
                                                                        std::uint32_t column,
                                                                        std::optional<double> row) {
  std::map<std::uint32_t, ExpressionId> texts;
  for (auto& [number, cell] : checker_->cells_with_holes[{table, column}]) {
    if (!row || *row == number) {
      texts[number] = read_cell_with_holes(*checker_, cell, place_.node);
    }
  }
  return texts;
}

ExpressionId read_when(Checker& checker, const Tree& mapping, PlaceScope& scope) {
  const Tree* when = mapping.find("when");
  if (when == nullptr) {
    return none;
  }
  if (!when->is_list()) {
    return checker.resolver.read(*when, bool_type, scope);
  }
  ExpressionId all = none;
  for (const Tree& item : when->items) {
    const ExpressionId condition = checker.resolver.read(item, bool_type, scope);
    all = &item == &when->items.front()
              ? condition
              : checker.resolver.apply("and", {all, condition}, item.span, scope);
  }
  return all;
}

void add_host_call(Checker& checker, NodeId id) {
  Node& node = checker.program.nodes[id];
  Expression call{.kind = ExpressionKind::HostCall, .index = id, .node = id, .span = node.span};
  for (const Input& input : node.inputs) {
    call.operands.push_back(input.value);
  }
  for (const Item& item : node.items) {
    call.operands.push_back(item.when);
    for (const Input& input : item.inputs) {
      call.operands.push_back(input.value);
    }
  }
  std::erase(call.operands, none);
  const ExpressionId called = checker.resolver.add(std::move(call));
  if (!checker.resolver.is_in_frame()) {
    checker.effects.push_back({called, node.graph, checker.defining});
  }
  for (std::uint32_t port = 0; port < node.outputs.size(); ++port) {
    node.outputs[port].value = checker.resolver.add({.kind = ExpressionKind::HostOutput,
                                                     .type = node.outputs[port].type,
                                                     .port = port,
                                                     .operands = {called},
                                                     .node = id,
                                                     .span = node.span});
  }
}

}  // namespace gsg::compiler::checking
