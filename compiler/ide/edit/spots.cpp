#include "compiler/ide/edit/spots.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/ide/edit/short_forms.hpp"

namespace gsg::compiler::ide::edit {
namespace {

struct KeyRole {
  Role parent;
  /// Empty for every name in a mapping of names.
  std::string_view key;
  Role role;
};

constexpr auto key_roles = std::to_array<KeyRole>({
    {Role::Graph, "graphs", Role::Graphs},
    {Role::Graph, "nodes", Role::Nodes},
    {Role::Graph, "states", Role::States},
    {Role::Graph, "layers", Role::States},
    {Role::Graph, "any", Role::Transitions},
    {Role::Graph, "initial", Role::Target},
    {Role::Graph, "variables", Role::Variables},
    {Role::Graph, "constants", Role::Variables},
    {Role::Graph, "inputs", Role::Variables},
    {Role::Graph, "shared", Role::Variables},
    {Role::Graph, "events", Role::Events},
    {Role::Graph, "functions", Role::Functions},
    {Role::Graph, "outputs", Role::Outputs},
    {Role::Graph, "types", Role::Types},
    {Role::Graphs, "", Role::Graph},
    {Role::Nodes, "", Role::Node},
    {Role::Node, "when", Role::Expression},
    {Role::Node, "for", Role::Expression},
    {Role::Item, "when", Role::Expression},
    {Role::States, "", Role::State},
    {Role::State, "enter", Role::Steps},
    {Role::State, "tick", Role::Steps},
    {Role::State, "exit", Role::Steps},
    {Role::State, "do", Role::Steps},
    {Role::State, "states", Role::States},
    {Role::State, "layers", Role::States},
    {Role::State, "transitions", Role::Transitions},
    {Role::State, "any", Role::Transitions},
    {Role::State, "initial", Role::Target},
    {Role::State, "to", Role::Target},
    {Role::Transition, "to", Role::Target},
    {Role::Transition, "when", Role::Expression},
    {Role::Transition, "after", Role::Expression},
    {Role::Transition, "do", Role::Steps},
    {Role::Variables, "", Role::Variable},
    {Role::Events, "", Role::Event},
    {Role::Event, "buffer", Role::Other},
    {Role::Event, "was", Role::Other},
    {Role::Event, "", Role::Field},
    {Role::Fields, "", Role::Field},
    {Role::Functions, "", Role::Function},
    {Role::Function, "inputs", Role::Fields},
    {Role::Function, "locals", Role::Variables},
    {Role::Function, "steps", Role::Steps},
    {Role::Function, "result", Role::Expression},
    {Role::Outputs, "", Role::Expression},
    {Role::Types, "", Role::Type},
    {Role::Type, "struct", Role::Fields},
});

bool is_annotation_key(std::string_view key) {
  return key == "doc" || key == "editor";
}

Role role_of_value(const std::optional<Type>& type) {
  return type && is_text(*type) ? Role::Text : Role::Expression;
}

/// The type of an item, field or entry within a value that is written as a list or mapping.
std::optional<Type> type_within(const Spot& value, std::string_view key) {
  if (!value.type || !(has_items(*value.type) || is_struct(*value.type))) {
    return value.type;
  }
  if (is_struct(*value.type)) {
    const std::vector<Member>& fields = members_of(*value.type);
    const auto field = std::ranges::find(fields, key, &Member::name);
    return field != fields.end() ? std::optional(field->type) : value.type;
  }
  return is_map(*value.type) ? value_type(*value.type) : item_type(*value.type);
}

bool looks_like_steps(const Piece* value) {
  return value != nullptr &&
         (!type_of_node(*value).empty() ||
          (value->is_list() && std::ranges::any_of(value->members, [](const Piece& item) {
             return !type_of_node(item).empty();
           })));
}

/// Gives a key of a node, item or state the role of the port that it is.
void cast_port(Spot& child, const Ports* ports) {
  const std::string_view key = child.key();
  if (ports == nullptr) {
    child.role = looks_like_steps(child.piece) ? Role::Steps : Role::Other;
  } else if (ports->has_trigger(key)) {
    child.role = Role::Steps;
  } else if (const Ports* list = ports->find_list(key)) {
    child.role = Role::Items;
    child.ports = list;
  } else if (const InputFacts* input = ports->find_input(key)) {
    const bool names_value = is_value(input->form) || input->form == PortForm::Variable;
    child.role = names_value ? role_of_value(input->type) : Role::Other;
    child.input = input;
    child.type = input->type;
  }
}

void cast_entry(Spot& child) {
  const Spot& parent = *child.parent;
  const auto* known = std::ranges::find_if(key_roles, [&](const KeyRole& row) {
    return row.parent == parent.role && (row.key.empty() || row.key == child.key());
  });
  if (known != key_roles.end()) {
    const bool is_initial_transition =
        known->role == Role::Target && child.piece != nullptr && child.piece->is_mapping();
    child.role = is_initial_transition ? Role::Transition : known->role;
  } else if (parent.role == Role::Node || parent.role == Role::Item || parent.role == Role::State) {
    cast_port(child, parent.ports);
  }
}

void cast_item(Spot& child) {
  const Spot& parent = *child.parent;
  if (parent.role == Role::Steps) {
    child.role = child.piece != nullptr && child.piece->is_mapping() ? Role::Node : Role::Step;
  } else if (parent.role == Role::Items) {
    child.role = Role::Item;
    child.ports = parent.ports;
  } else if (parent.role == Role::Transitions) {
    child.role = Role::Transition;
  } else if (parent.role == Role::Target) {
    child.role = Role::Target;
  }
}

Spot make_child(std::shared_ptr<const Spot> parent, PathStep step, Piece* piece,
                Vocabulary& vocabulary) {
  Spot child{
      .role = Role::Other, .piece = piece, .parent = std::move(parent), .step = std::move(step)};
  const Spot& holder = *child.parent;
  if (is_annotation_key(child.key())) {
    return child;
  }
  if (holder.role == Role::Expression || holder.role == Role::Text) {
    child.input = holder.input;
    child.type = type_within(holder, child.key());
    child.role = role_of_value(child.type);
  } else if (std::holds_alternative<std::string>(child.step)) {
    cast_entry(child);
  } else {
    cast_item(child);
  }
  if (piece != nullptr && (child.role == Role::Node || child.role == Role::State)) {
    child.ports = vocabulary.ports_of(*piece);
  }
  return child;
}

bool holds_one_or_many(Role role) {
  return role == Role::Steps || role == Role::Items || role == Role::Transitions;
}

/// `*` stands for the inputs and `+` for the lists and triggers.
std::vector<std::string_view> usual_order(Role role) {
  switch (role) {
    case Role::Graph:
      return {"$schema",   "system", "extends", "language",  "doc",     "was",       "uses",
              "creates",   "limits", "types",   "tables",    "data",    "constants", "inputs",
              "variables", "events", "exits",   "functions", "nodes",   "initial",   "any",
              "states",    "layers", "graphs",  "outputs",   "removed", "editor"};
    case Role::Node:
    case Role::Item:
      return {"type", "if",  "for", "while", "wait", "log", "id",
              "was",  "doc", "*",   "when",  "once", "+"};
    case Role::State:
      return {"type",    "*",    "was",         "doc",     "priority", "final",
              "history", "to",   "do",          "initial", "defer",    "enter",
              "tick",    "exit", "transitions", "any",     "states",   "layers"};
    case Role::Transition:
      return {"to",       "event",    "when",    "after",   "done", "immediate",
              "priority", "internal", "consume", "reenter", "doc",  "do"};
    case Role::Variable:
    case Role::Field:
      return {"type",          "default",      "min",     "max", "capacity",
              "item_capacity", "key_capacity", "private", "was", "doc"};
    case Role::Function:
      return {"doc", "inputs", "type", "locals", "steps", "result"};
    default:
      return {};
  }
}

/// The keys of a mapping in their usual order, with a node's ports in that of their declaration.
std::vector<std::string_view> usual_keys(const Spot& mapping) {
  std::vector<std::string_view> keys;
  for (const std::string_view key : usual_order(mapping.role)) {
    if (key == "*" && mapping.ports != nullptr) {
      std::ranges::transform(mapping.ports->inputs, std::back_inserter(keys), &InputFacts::name);
    } else if (key == "+" && mapping.ports != nullptr) {
      std::ranges::transform(mapping.ports->lists, std::back_inserter(keys), &Ports::name);
      std::ranges::copy(mapping.ports->triggers, std::back_inserter(keys));
    } else {
      keys.push_back(key);
    }
  }
  return keys;
}

}  // namespace

Path Spot::path() const {
  return parent == nullptr ? Path() : parent->path() / step;
}

std::string_view Spot::key() const {
  const auto* name = std::get_if<std::string>(&step);
  return name != nullptr ? std::string_view(*name) : std::string_view();
}

bool Spot::has_code() const {
  return (role == Role::Step || role == Role::Expression || role == Role::Text) &&
         piece != nullptr && piece->is_scalar();
}

const Spot* Spot::outer(Role wanted) const {
  const Spot* around = parent.get();
  while (around != nullptr && around->role != wanted) {
    around = around->parent.get();
  }
  return around;
}

const Spot& Spot::graph() const {
  return role == Role::Graph ? *this : *outer(Role::Graph);
}

bool is_aside(const Piece& entry) {
  return is_annotation_key(entry.key) || entry.is_merge_key();
}

Spot child_of(const Spot& parent, const PathStep& step, Vocabulary& vocabulary) {
  const auto shared = std::make_shared<const Spot>(parent);
  Piece* holder = parent.piece;
  if (holder == nullptr || holder->is_null()) {
    return make_child(shared, step, nullptr, vocabulary);
  }
  if (const auto* index = std::get_if<std::size_t>(&step)) {
    Piece* item =
        holder->is_list() && *index < holder->members.size() ? &holder->members[*index] : nullptr;
    return make_child(shared, step, !holder->is_list() && *index == 0 ? holder : item, vocabulary);
  }
  const auto& key = std::get<std::string>(step);
  if (parent.role != Role::Node) {
    return make_child(shared, step, holder->find(key), vocabulary);
  }
  const std::string_view written = key_of_port(*holder, key);
  return make_child(shared, std::string(port_of_key(*holder, key)),
                    written.empty() ? nullptr : holder->find(written), vocabulary);
}

void walk(const Spot& start, Vocabulary& vocabulary,
          const std::function<bool(const Spot&)>& visit) {
  Piece& holder = *start.piece;
  if (!visit(start) || holder.is_null()) {
    return;
  }
  if (holds_one_or_many(start.role) && !holder.is_list()) {
    walk(child_of(start, std::size_t{0}, vocabulary), vocabulary, visit);
    return;
  }
  const auto shared = holder.members.empty() ? nullptr : std::make_shared<const Spot>(start);
  for (std::size_t index = 0; index < holder.members.size(); ++index) {
    Piece& member = holder.members[index];
    const std::string_view key =
        start.role == Role::Node ? port_of_key(holder, member.key) : member.key;
    if (!member.is_merge_key()) {
      walk(make_child(shared, holder.is_list() ? PathStep(index) : PathStep(std::string(key)),
                      &member, vocabulary),
           vocabulary, visit);
    }
  }
}

std::size_t usual_index(const Spot& mapping, const Piece& written, std::string_view key) {
  const std::vector<std::string_view> keys = usual_keys(mapping);
  const auto rank = [&](std::string_view of) {
    return std::ranges::find(keys, mapping.role == Role::Node ? port_of_key(written, of) : of);
  };
  const auto own = rank(key);
  for (std::size_t index = 0; index < written.members.size(); ++index) {
    const std::string& other = written.members[index].key;
    const bool is_head = mapping.role == Role::Node && index == 0 && key != "type";
    const bool is_later = own != keys.end() && rank(other) != keys.end() && rank(other) > own;
    if ((is_later && !is_head) || (other == "editor" && mapping.parent == nullptr)) {
      return index;
    }
  }
  return nowhere;
}

}  // namespace gsg::compiler::ide::edit
