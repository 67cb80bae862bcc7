// What a name, and a name after a dot, mean.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <ranges>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/typer.hpp"
#include "compiler/language/functions/typing.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::expression {
namespace {

constexpr std::array<std::pair<std::string_view, double>, 6> named_numbers{{
    {"pi", std::numbers::pi},
    {"tau", 2 * std::numbers::pi},
    {"inf", std::numeric_limits<double>::infinity()},
    {"Infinity", std::numeric_limits<double>::infinity()},
    {"nan", std::numeric_limits<double>::quiet_NaN()},
    {"NaN", std::numeric_limits<double>::quiet_NaN()},
}};

std::optional<double> position_of_label(const std::vector<std::string>& labels,
                                        std::string_view name) {
  const auto found = std::ranges::find(labels, name);
  if (found == labels.end()) {
    return std::nullopt;
  }
  return static_cast<double>(found - labels.begin());
}

bool names_components(const Term& member) {
  return member.text.find_first_not_of("xyzwrgba") == std::string::npos;
}

/// Whether the owner of a member is meant as an event.
bool stands_for_event(const CheckedProgram& program, std::string_view name) {
  return program.system.topology != Topology::Dataflow &&
         (name == "event" || std::ranges::count(program.events, name, &Event::name) > 0);
}

std::string explain_event_field(const System& system, const Term& owner, const Term& field) {
  const std::string start = fmt::format("'{}' is not a variable or a node", owner.text);
  if (system.topology == Topology::StateMachine) {
    return fmt::format(
        "{0}; a transition reads its event's field as 'event.{1}', and the steps "
        "after a WaitEvent as 'ID.{1}', with that node's id",
        start, field.text);
  }
  return fmt::format(
      "{}; an event's fields are outputs of the OnEvent or WaitEvent that hears it, "
      "so write 'ID.{}', with that node's id",
      start, field.text);
}

}  // namespace

std::optional<Typer::Local> Typer::find_local(std::string_view name) const {
  for (const auto& [item, value] : std::views::reverse(loop_items_)) {
    if (item->text == name) {
      return Local{value, item->head};
    }
  }
  for (std::size_t i = 0; formula_ != nullptr && i < formula_->inputs.size(); ++i) {
    if (const Port& input = formula_->type->own.inputs[i]; input.name == name) {
      return Local{formula_->inputs[i], input.span};
    }
  }
  return std::nullopt;
}

/// A formula belongs to the system, so it can't know a graph's nodes.
NameKind Typer::kind_of(std::string_view name) const {
  if (find_local(name)) {
    return NameKind::Value;
  }
  const NameKind kind = scope_->kind_of(name);
  return formula_ != nullptr && kind == NameKind::Node ? NameKind::Unknown : kind;
}

bool Typer::is_connection(const Term& written) const {
  const bool has_port = written.kind == TermKind::Member;
  const Term& node = has_port ? term(written.operands[0]) : written;
  return node.kind == TermKind::Name && kind_of(node.text) == NameKind::Node &&
         scope_->has_port(node.text, has_port ? written.text : "");
}

bool Typer::needs_hint(const Term& written) const {
  if (written.kind == TermKind::Name) {
    return kind_of(written.text) != NameKind::Value && !is_connection(written);
  }
  return written.kind == TermKind::List || written.kind == TermKind::Mapping;
}

bool Typer::is_label(const Term& written) const {
  const auto has_it = [&](const TypeDefinition& type) {
    return type.type.kind == TypeKind::Handle
               ? written.text == "none"
               : position_of_label(type.values, written.text).has_value();
  };
  return written.kind == TermKind::Name && std::ranges::any_of(workspace_->system().types, has_it);
}

/// Whether some vector, struct or table has something of that name.
bool Typer::names_a_part(const Term& member) const {
  const auto has_it = [&](const std::vector<Port>& parts) {
    return std::ranges::count(parts, member.text, &Port::name) > 0;
  };
  const System& system = workspace_->system();
  return names_components(member) ||
         std::ranges::any_of(system.types, has_it, &TypeDefinition::fields) ||
         std::ranges::any_of(system.tables, has_it, &TableDefinition::columns);
}

bool Typer::reads_only_known_names() const {
  std::size_t names = 0;
  std::vector<bool> is_known(terms_->size());
  for (std::size_t i = 0; i < terms_->size(); ++i) {
    const Term& written = (*terms_)[i];
    if (written.kind == TermKind::Name) {
      ++names;
      is_known[i] = !needs_hint(written) || scope_->has_bare_field(written.text);
    } else if (written.kind == TermKind::Member && is_connection(written)) {
      is_known[written.operands[0]] = true;
    } else if (written.kind == TermKind::Member && !names_a_part(written)) {
      // Such as the file `door.wav`.
      return false;
    }
  }
  return names > 0 && static_cast<std::size_t>(std::ranges::count(is_known, true)) == names;
}

ExpressionId Typer::read_name(const Term& name, const Hint& hint) {
  if (const std::optional<Local> local = find_local(name.text)) {
    scope_->note_name(name, local->declaration);
    return local->value;
  }
  const NameKind kind = kind_of(name.text);
  if (kind == NameKind::Value) {
    return scope_->read_value(name.text, name.head);
  }
  if (const std::optional<ExpressionId> value = read_hinted_name(name, hint)) {
    return *value;
  }
  if (kind == NameKind::Unknown && name.text.starts_with('#')) {
    return read_string(name,
                       hint && is_text(*hint) ? hint : find_type("color", workspace_->system()));
  }
  if (!is_connection(name)) {
    std::optional<ExpressionId> value = read_built_in_name(name);
    value = value ? value : read_enum_value(name);
    value = value ? value : read_field_of_event(name);
    value = value ? value : read_table_name(name);
    if (value) {
      return *value;
    }
  }
  if (kind == NameKind::Unknown && (name.text == "self" || name.text == "none")) {
    return name.text == "self" ? scope_->read_self(name.head)
                               : workspace_->number(instance_type, 0, name.span);
  }
  return kind == NameKind::Node ? scope_->read_port(name.text, name.head, "", name.head)
                                : unknown_name(name, hint);
}

std::optional<ExpressionId> Typer::read_hinted_name(const Term& name, const Hint& hint) {
  if (!hint) {
    return std::nullopt;
  }
  std::optional<double> value = position_of_label(labels_of(hint, workspace_->system()), name.text);
  if (value) {
    scope_->note_name(
        name, declaration_of_label(*hint, static_cast<std::size_t>(*value), workspace_->system()));
  }
  if (hint->kind == TypeKind::Handle && name.text == "none") {
    value = 0;
  }
  if (*hint == bool_type && !is_connection(name)) {
    value = to_bool({.kind = Tree::Kind::Scalar, .text = name.text});
  }
  return value ? std::optional(workspace_->number(*hint, *value, name.span)) : std::nullopt;
}

std::optional<ExpressionId> Typer::read_built_in_name(const Term& name) {
  const Type real = workspace_->system().real();
  if (name.text == "time" || name.text == "dt") {
    const bool is_clock = name.text == "time";
    return workspace_->add({.kind = is_clock ? ExpressionKind::Time : ExpressionKind::DeltaTime,
                            .type = is_clock ? double_type : real,
                            .node = scope_->node(),
                            .span = name.span});
  }
  for (const auto& [known, value] : named_numbers) {
    if (name.text == known) {
      return workspace_->number(real, value, name.span);
    }
  }
  // YAML's other spellings of true and false.
  if (name.text == "True" || name.text == "TRUE" || name.text == "False" || name.text == "FALSE") {
    return workspace_->number(bool_type, name.text.front() == 'T' ? 1 : 0, name.span);
  }
  return std::nullopt;
}

/// With nothing to say which type is wanted, the name must belong to only one.
std::optional<ExpressionId> Typer::read_enum_value(const Term& name) {
  const System& system = workspace_->system();
  std::optional<ExpressionId> found;
  for (const TypeDefinition& definition : system.types) {
    const Type& type = definition.type;
    const std::optional<ExpressionId> value = read_hinted_name(name, type);
    if (value && found) {
      return workspace_->fail(
          codes::ambiguous_name, name.head,
          fmt::format("'{0}' is a value of both {1} and {2}; write {1}.{0} or {2}.{0}", name.text,
                      workspace_->name_of(workspace_->type_of(*found)), workspace_->name_of(type)));
    }
    found = found ? found : value;
  }
  return found;
}

std::optional<ExpressionId> Typer::read_field_of_event(const Term& name) {
  return formula_ != nullptr ? std::nullopt : scope_->read_bare_field(name.text, name.head);
}

/// Says what an unknown name is elsewhere; empty if it is nothing.
std::string Typer::explain_other_meaning(const Term& name) const {
  if (scope_->has_function(name.text)) {
    return fmt::format("; to call the function, write {}(...)", name.text);
  }
  if (scope_->is_let_elsewhere(name.text)) {
    return "; a let is only in sight in the rest of its own list, so declare it earlier, or as a "
           "variable";
  }
  for (const TableDefinition& table : workspace_->system().tables) {
    if (table.row_numbers.contains(name.text)) {
      return fmt::format("; for the row, write {}.{}", table.name, name.text);
    }
  }
  return "";
}

ExpressionId Typer::unknown_name(const Term& name, const Hint& hint) const {
  const std::vector<std::string>& labels = labels_of(hint, workspace_->system());
  std::vector<std::string_view> candidates = scope_->names();
  candidates.insert(candidates.begin(), labels.begin(), labels.end());
  candidates.insert(candidates.end(), {"time", "true", "false"});
  if (formula_ != nullptr) {
    for (const Port& input : formula_->type->own.inputs) {
      candidates.emplace_back(input.name);
    }
  }
  std::erase(candidates, name.text);
  std::string advice = suggest(name.text, candidates);
  if (std::string other = explain_other_meaning(name); !other.empty()) {
    advice = std::move(other);
  } else if (hint ? is_text(*hint) : advice.empty()) {
    // YAML would take the quotes of a whole input for its own.
    const std::string_view outer = terms_->size() == 1 ? "\"" : "";
    advice =
        fmt::format("; if it is meant as a string, write {0}'{1}'{0}{2}", outer, name.text, advice);
  }
  std::string wanted =
      formula_ != nullptr ? "an input of this formula or a variable" : "a variable or a node";
  if (hint && hint->kind == TypeKind::Key) {
    wanted = fmt::format("a row of '{}'", workspace_->system().tables[hint->definition].name);
  } else if (!labels.empty()) {
    wanted = fmt::format("a value of {}, {}", workspace_->name_of(*hint), wanted);
  }
  return workspace_->fail(codes::unknown_name, name.head,
                          fmt::format("'{}' is not {}{}", name.text, wanted, advice));
}

ExpressionId Typer::read_member(const Term& member) {
  const Term& owner = term(member.operands[0]);
  if (owner.kind == TermKind::Name) {
    const NameKind kind = kind_of(owner.text);
    const bool is_part =
        names_a_part(member) || member.text == "key" || member.text == "value" ||
        std::ranges::count(workspace_->system().variables, member.text, &Variable::name) > 0;
    // `node.x` is a component or field of the node's only output.
    const bool is_component = is_part && is_connection(owner) && !is_connection(member);
    // `each.count` is a field of a ForEach's Item.
    if (kind == NameKind::Node && is_part && !is_connection(member) &&
        scope_->has_port(owner.text, "Item")) {
      return read_part(scope_->read_port(owner.text, owner.head, "Item", owner.head), member);
    }
    if (kind == NameKind::Node && !is_component) {
      return scope_->read_port(owner.text, owner.head, member.text, member.head);
    }
    if (kind == NameKind::Unknown) {
      if (const std::optional<ExpressionId> value = read_qualified_value(owner, member)) {
        return *value;
      }
      if (const std::optional<ExpressionId> field = read_field_of_event(owner)) {
        return read_part(*field, member);
      }
      if (stands_for_event(workspace_->program, owner.text)) {
        return workspace_->fail(codes::unknown_name, owner.head,
                                explain_event_field(workspace_->system(), owner, member));
      }
    }
  }
  return read_part(read(member.operands[0], std::nullopt), member);
}

ExpressionId Typer::read_part(ExpressionId whole, const Term& member) {
  const Hint type = hint_from(whole);
  if (type && is_struct(*type)) {
    return field_of(whole, find_field(*type, member), member.head);
  }
  if (type == instance_type) {
    return scope_->read_variable_of(whole, member.text, member.head);
  }
  return type && type->kind == TypeKind::Key ? read_column(whole, member)
                                             : read_components(whole, member);
}

/// `Mood.calm`, `Entity.none` or `items.sword`.
std::optional<ExpressionId> Typer::read_qualified_value(const Term& owner, const Term& member) {
  const System& system = workspace_->system();
  const auto definition = std::ranges::find(system.types, owner.text, &TypeDefinition::name);
  const Hint type = definition != system.types.end() ? definition->type
                                                     : find_type("key<" + owner.text + ">", system);
  if (!type) {
    return std::nullopt;
  }
  scope_->note_name(owner, definition != system.types.end() ? definition->span
                                                            : system.tables[type->definition].span);
  if (const std::optional<ExpressionId> value = read_hinted_name(member, type)) {
    return value;
  }
  const std::vector<std::string>& labels = labels_of(type, system);
  return workspace_->fail(
      codes::unknown_name, member.head,
      fmt::format("{} has no {} '{}'{}", owner.text, type->kind == TypeKind::Key ? "row" : "value",
                  member.text, suggest(member.text, {labels.begin(), labels.end()})));
}

ExpressionId Typer::read_components(ExpressionId vector, const Term& member) {
  constexpr std::string_view readers = "xyzw";
  std::vector<Argument> components;
  for (const std::uint32_t index : find_components(vector, member)) {
    components.push_back(
        {workspace_->apply(readers.substr(index, 1), {{vector, member.span}}, member.head, *scope_),
         member.head});
  }
  if (components.size() < 2) {
    return components.empty() ? none : components.front().value;
  }
  return workspace_->apply(fmt::format("vec{}", components.size()), components, member.head,
                           *scope_);
}

std::vector<std::uint32_t> Typer::find_components(ExpressionId vector, const Term& member) const {
  if (vector == none) {
    return {};
  }
  const Type type = workspace_->type_of(vector);
  const std::size_t count = library::is_vector(type) ? component_count(type) : 0;
  const std::string_view axes = std::string_view("xyzw").substr(0, count);
  const std::string_view channels = std::string_view("rgba").substr(0, count);
  for (const std::string_view letters : {axes, channels}) {
    if (member.text.size() <= 4 && member.text.find_first_not_of(letters) == std::string::npos &&
        !member.text.empty()) {
      std::vector<std::uint32_t> indices;
      for (const char letter : member.text) {
        indices.push_back(static_cast<std::uint32_t>(letters.find(letter)));
      }
      return indices;
    }
  }
  std::string advice;
  if (member.text == "length" || member.text == "size" || member.text == "count") {
    advice = "; write length(x)";
  } else if (is_map(type)) {
    advice = fmt::format("; for the value of a key, write x[{0}] or x['{0}']", member.text);
  } else if (count > 0) {
    advice =
        fmt::format("; it has {}", fmt::join(type.kind == TypeKind::Color ? channels : axes, ", "));
  }
  workspace_->fail(
      codes::unknown_component, member.head,
      fmt::format("{} has no component '{}'{}", workspace_->name_of(type), member.text, advice));
  return {};
}

}  // namespace gsg::compiler::expression
