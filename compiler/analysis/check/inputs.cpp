#include "compiler/analysis/check/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/lines.hpp"
#include "compiler/analysis/check/markup.hpp"
#include "compiler/analysis/check/naming_ports.hpp"
#include "compiler/analysis/check/scope.hpp"
#include "compiler/analysis/check/texts.hpp"
#include "compiler/analysis/check/wordings.hpp"

namespace gsg::compiler::checking {
namespace {

using expression::Parsed;
using expression::Term;
using expression::TermKind;

/// The mapping of a node or of one of its items.
struct PortHolder : LineHolder {
  /// Where a missing input is reported.
  Span span;
};

PortHolder own_ports(const Checker& checker, NodeId id) {
  const Draft& draft = checker.drafts[id];
  return {{id, draft.tree, &draft.form->own}, checker.program.nodes[id].span};
}

/// The type of the event field or variable in which an input is kept, or null.
Type* storage_type(Checker& checker, NodeId id, const InputPort& port) {
  CheckedProgram& program = checker.program;
  const Node& node = program.nodes[id];
  if (node.kind != NodeKind::Use && node.traits.event_fields != EventFields::Inputs) {
    return nullptr;
  }
  const std::size_t index = &port - checker.drafts[id].form->own.inputs.data();
  if (node.kind == NodeKind::Use) {
    return &program.variables[program.graphs[node.target].inputs[index]].type;
  }
  const std::uint32_t field = sent_field(program, node, index);
  return field != none ? &program.events[node.event].fields[field].type : nullptr;
}

ExpressionId read_default(Checker& checker, const PortHolder& holder, const InputPort& port) {
  const Type type = port.type.value_or(int_type);
  if (port.initial != nullptr) {
    return checker.resolver.constant(type, *port.initial, holder.span);
  }
  if (!port.default_value) {
    if (!port.optional) {
      report_missing_port(checker, holder.node, port.name, holder.span);
    }
    return none;
  }
  const Tree& written = *port.default_value;
  const std::optional<Constant> value = read_literal(written, fit_capacities(type, written),
                                                     checker.program.system, checker.diagnostics);
  return value ? translated_constant(checker, type, *value, holder.span) : none;
}

bool has_connection(const Checker& checker, const Parsed& parsed, const PlaceScope& scope) {
  const auto connects = [&](const Term& term) {
    const auto is_called = [&](const NodeType& type) { return type.own.name == term.text; };
    if (term.kind == TermKind::Call) {
      return std::ranges::any_of(checker.program.system.node_types, is_called);
    }
    return term.kind == TermKind::Name && scope.kind_of(term.text) != expression::NameKind::Unknown;
  };
  return std::ranges::any_of(parsed.terms, connects);
}

void check_declared(Checker& checker, const Tree& value, ExpressionId result, const Port& port,
                    PlaceScope& scope) {
  scope.check_argument(port, result, value.span);
  if (port.connection_only &&
      !has_connection(checker, checker.parser.input(value, port.type), scope)) {
    checker.report(codes::needs_connection, value.span,
                   fmt::format("'{}' takes a connection, not a constant; name a node's output or "
                               "a variable",
                               port.name));
  }
}

ExpressionId read_line(Checker& checker, const PortHolder& holder, std::string_view port,
                       const Tree& value, PlaceScope& scope) {
  const std::uint32_t text = list_text(checker, describe_line(checker, holder, port, value));
  const bool has_markup =
      reads_markup(checker, *checker.drafts[holder.node].place.unit, *holder.ports, port);
  const ExpressionId result = (has_markup ? read_marked_wording : read_wording)(
      checker, value, checker.translations[text], scope);
  if (result != none) {
    // A text has one place in every language, so that coverage counts its option once.
    checker.program.expressions[result].span = value.span;
    checker.texts_of_inputs[result] = text;
  }
  return result;
}

ExpressionId read_alternative(Checker& checker, const PortHolder& holder, const Tree& value,
                              const InputPort& port, PlaceScope& scope) {
  ExpressionId result = none;
  if (!port.type) {
    result = checker.resolver.read(value, std::nullopt, scope);
  } else if (takes_translation(*port.type, value)) {
    result = read_line(checker, holder, port.name, value, scope);
  } else {
    result = read_with_texts(checker, value, *port.type, scope);
  }
  if (result != none && port.declared != nullptr) {
    check_declared(checker, value, result, *port.declared, scope);
  }
  if (Type* storage = storage_type(checker, holder.node, port)) {
    checker.resolver.make_room(*storage, result);
  }
  return result;
}

/// Whether the input is left out, and its declaration says where it then comes `from`.
bool is_filled_in(const PortHolder& holder, const InputPort& port) {
  return port.declared != nullptr && !port.declared->from_input.empty() &&
         holder.tree->find(port.name) == nullptr;
}

/// It is empty if the input that it comes from is.
ExpressionId fill_in(Checker& checker, const PortHolder& holder, const Port& port,
                     const std::vector<Input>& inputs) {
  const ExpressionId origin = find_input(inputs, port.from_input);
  if (origin == none) {
    return none;
  }
  const Type type = checker.resolver.type_of(origin);
  if (type.kind != TypeKind::Key && port.from_part != "key") {
    const auto found = checker.markup.find(origin);
    const Markup markup = found != checker.markup.end() ? found->second : Markup{};
    return port.from_part == "ranges" ? markup.ranges : markup.attributes;
  }
  if (type.kind != TypeKind::Key) {
    const auto text = checker.texts_of_inputs.find(origin);
    return text == checker.texts_of_inputs.end()
               ? none
               : checker.resolver.constant(
                     port.type, {.text = checker.program.texts[text->second].key}, holder.span);
  }
  const std::vector<Port>& columns = checker.program.system.tables[type.definition].columns;
  const auto column = static_cast<std::uint32_t>(
      std::ranges::find(columns, port.from_part, &Port::name) - columns.begin());
  PlaceScope scope(checker, checker.drafts[holder.node].place);
  const ExpressionId cell = checker.resolver.read_cell(origin, column, holder.span, scope);
  return checker.resolver.convert(cell, port.type, holder.span, scope);
}

ExpressionId read_held_port(Checker& checker, const PortHolder& holder, const InputPort& port) {
  const Tree* value = holder.tree->find(port.name);
  if (value == nullptr) {
    return read_default(checker, holder, port);
  }
  PlaceScope scope(checker, checker.drafts[holder.node].place);
  std::vector<ExpressionId> values;
  for (const Tree* alternative : alternatives(*value, port)) {
    values.push_back(read_alternative(checker, holder, *alternative, port, scope));
  }
  if (values.empty()) {
    return read_default(checker, holder, port);
  }
  return values.size() == 1 ? values.front()
                            : checker.resolver.apply("first", values, value->span, scope);
}

ExpressionId read_hinted_port(Checker& checker, const PortHolder& holder, const InputPort& port,
                              const std::optional<Type>& hint) {
  const Tree* value = holder.tree->find(port.name);
  if (value == nullptr || !hint) {
    return read_held_port(checker, holder, port);
  }
  PlaceScope scope(checker, checker.drafts[holder.node].place);
  return checker.resolver.read_like(checker.parser.input(*value, std::nullopt), *hint, scope);
}

/// A case of a Switch becomes the comparison of its value with the node's.
Input read_switch_case(Checker& checker, const PortHolder& item, const InputPort& port) {
  const ExpressionId subject = checker.program.nodes[item.node].inputs.front().value;
  if (subject == none) {
    return {"Condition"};
  }
  const ExpressionId value =
      read_hinted_port(checker, item, port, checker.resolver.type_of(subject));
  const Tree* written = item.tree->find(port.name);
  PlaceScope scope(checker, checker.drafts[item.node].place);
  return {"Condition",
          checker.resolver.apply("equal", {subject, value},
                                 written != nullptr ? written->span : item.span, scope)};
}

void read_item(Checker& checker, NodeId id, std::size_t index) {
  const Draft& draft = checker.drafts[id];
  const Tree& tree = *draft.items[index];
  // It is moved out while it is read, since reading may move the node.
  Item item = std::move(checker.program.nodes[id].items[index]);
  const PortHolder holder{{id, &tree, &draft.form->multiports[item.multiport], item.id}, tree.span};
  PlaceScope scope(checker, draft.place);
  item.when = read_when(checker, tree, scope);
  const std::vector<InputPort>& ports = draft.form->multiports[item.multiport].inputs;
  for (std::size_t input = 0; input < ports.size(); ++input) {
    if (draft.form->typing == Typing::Compared) {
      item.inputs[input] = read_switch_case(checker, holder, ports[input]);
    } else if (is_filled_in(holder, ports[input])) {
      item.inputs[input].value = fill_in(checker, holder, *ports[input].declared, item.inputs);
    } else {
      item.inputs[input].value = read_held_port(checker, holder, ports[input]);
    }
  }
  checker.program.nodes[id].items[index] = std::move(item);
}

void read_set_variable(Checker& checker, NodeId id) {
  PlaceScope scope(checker, checker.drafts[id].place);
  const Tree* name = checker.drafts[id].tree->find("Variable");
  const VariableId variable = name != nullptr && scope.names_variable(*name)
                                  ? scope.assigned_variable(name->text, name->span)
                                  : none;
  if (variable == none) {
    return;
  }
  checker.program.nodes[id].variable = variable;
  const Type type = checker.program.variables[variable].type;
  read_untyped_input(checker, id, 0, type);
  convert_input(checker, id, 0, type);
  checker.resolver.make_room_in(variable, checker.program.nodes[id].inputs.front().value);
}

void read_instances(Checker& checker, NodeId id) {
  const Type list = list_of(instance_type, 0);
  const Tree* written = checker.drafts[id].tree->find("Instances");
  const bool is_written_as_list =
      written != nullptr && (written->is_list() || written->text.starts_with('['));
  const ExpressionId value =
      read_untyped_input(checker, id, 0, is_written_as_list ? list : instance_type);
  if (value != none && !is_list(checker.resolver.type_of(value))) {
    convert_input(checker, id, 0, instance_type);
    PlaceScope scope(checker, checker.drafts[id].place);
    ExpressionId& one = checker.program.nodes[id].inputs.front().value;
    one = checker.resolver.apply("list", {one}, written->span, scope);
  }
  convert_input(checker, id, 0, list);
}

/// A WaitEvent's `when` that reads the event looks like a filter, but it would see the last event's
/// fields. `first` is the first expression that the `when` added.
void refuse_event_filter(Checker& checker, NodeId id, std::size_t first) {
  const std::vector<Expression>& expressions = checker.program.expressions;
  for (std::size_t i = first; i < expressions.size(); ++i) {
    if (expressions[i].kind == ExpressionKind::NodeOutput && expressions[i].index == id) {
      checker.report(codes::out_of_context, expressions[i].span,
                     "'when' decides whether a WaitEvent starts, before its event has "
                     "come, so it can't filter events; write this under 'Where'");
      return;
    }
  }
}

/// A variable or a node's port, with nothing computed from it.
bool is_plain_connection(const Parsed& parsed) {
  return std::ranges::all_of(parsed.terms, [](const Term& term) {
    return term.kind == TermKind::Name || term.kind == TermKind::Member;
  });
}

}  // namespace

std::vector<const Tree*> alternatives(const Tree& value, const InputPort& port) {
  if (port.declared == nullptr || !port.declared->multi || !value.is_list()) {
    return {&value};
  }
  const auto is_number = [](const Tree& item) { return item.is_scalar() && to_number(item); };
  const bool takes_numbers = has_components(*port.type) || is_list(*port.type);
  if (takes_numbers && std::ranges::all_of(value.items, is_number)) {
    return {&value};
  }
  std::vector<const Tree*> values;
  values.reserve(value.items.size());
  for (const Tree& item : value.items) {
    values.push_back(&item);
  }
  return values;
}

ExpressionId read_own_port(Checker& checker, NodeId id, const InputPort& port) {
  const PortHolder holder = own_ports(checker, id);
  return is_filled_in(holder, port)
             ? fill_in(checker, holder, *port.declared, checker.program.nodes[id].inputs)
             : read_held_port(checker, holder, port);
}

ExpressionId read_untyped_input(Checker& checker, NodeId id, std::uint32_t input,
                                const std::optional<Type>& hint) {
  Draft& draft = checker.drafts[id];
  const ExpressionId value =
      read_hinted_port(checker, own_ports(checker, id), draft.form->own.inputs[input], hint);
  checker.program.nodes[id].inputs[input].value = value;
  draft.is_read[input] = true;
  return value;
}

void convert_input(Checker& checker, NodeId id, std::uint32_t input, const Type& type) {
  const Draft& draft = checker.drafts[id];
  const Tree* written = draft.tree->find(draft.form->own.inputs[input].name);
  ExpressionId& value = checker.program.nodes[id].inputs[input].value;
  if (written != nullptr && value != none) {
    PlaceScope scope(checker, draft.place);
    const bool is_connection = is_plain_connection(checker.parser.input(*written, std::nullopt));
    value = checker.resolver.convert(value, type, written->span, scope, is_connection);
  }
}

void read_inputs(Checker& checker, NodeId id) {
  Draft& draft = checker.drafts[id];
  if (draft.form->family == Family::Flow) {
    PlaceScope scope(checker, draft.place);
    const std::size_t first = checker.program.expressions.size();
    const ExpressionId when = read_when(checker, *draft.tree, scope);
    checker.program.nodes[id].when = when;
    if (draft.form->traits.waits && draft.form->traits.event_fields == EventFields::Outputs) {
      refuse_event_filter(checker, id, first);
    }
  }
  if (draft.form->typing == Typing::Assigned) {
    read_set_variable(checker, id);
    return;
  }
  if (draft.form->typing == Typing::Instances) {
    read_instances(checker, id);
  }
  for (std::size_t input = 0; input < draft.is_read.size(); ++input) {
    if (!draft.is_read[input]) {
      const ExpressionId value = read_own_port(checker, id, draft.form->own.inputs[input]);
      checker.program.nodes[id].inputs[input].value = value;
      draft.is_read[input] = true;
    }
  }
  for (std::size_t item = 0; item < draft.items.size(); ++item) {
    read_item(checker, id, item);
  }
}

}  // namespace gsg::compiler::checking
