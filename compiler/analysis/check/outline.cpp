#include "compiler/analysis/check/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/check/codes.hpp"
#include "compiler/analysis/check/declare.hpp"
#include "compiler/analysis/check/settings.hpp"
#include "schema/format/outline.hpp"

namespace gsg::compiler::checking {
namespace {

using schema::digest;
using schema::mix;

std::uint32_t shortened(std::uint64_t long_digest) {
  return static_cast<std::uint32_t>(mix(long_digest, 0));
}

/// Neither quoting nor the spelling of a number changes it.
std::uint64_t value_digest(const Tree& value) {
  std::uint64_t result = value.items.size();
  for (const Tree& item : value.items) {
    result = mix(result, value_digest(item));
  }
  for (const Entry& entry : value.entries) {
    result += mix(digest(entry.key), value_digest(entry.value));
  }
  if (const std::optional<double> number = to_number(value)) {
    return mix(result, std::bit_cast<std::uint64_t>(*number));
  }
  const std::optional<bool> flag = to_bool(value);
  return mix(result, digest(flag ? (*flag ? "true" : "false") : std::string_view(value.text)));
}

bool is_content(const Entry& entry, const PortGroup& ports) {
  return !is_annotation(entry) && entry.key != "type" && entry.key != "id" && entry.key != "was" &&
         std::ranges::count(ports.triggers, entry.key, &TriggerPort::name) == 0 &&
         std::ranges::count(ports.item_keys, entry.key) == 0;
}

bool is_wording(const Entry& entry, const PortGroup& ports) {
  const auto input = std::ranges::find(ports.inputs, entry.key, &InputPort::name);
  return input != ports.inputs.end() && input->type && input->type->kind == TypeKind::Text;
}

/// The digests of the keys are added up, so that their order doesn't matter.
void describe_content(Element& element, const Tree& mapping, const PortGroup& ports) {
  element.type = shortened(digest(ports.name));
  for (const Entry& entry : mapping.entries) {
    if (is_content(entry, ports)) {
      const std::uint32_t part = shortened(mix(digest(entry.key), value_digest(entry.value)));
      element.content += part;
      element.words += is_wording(entry, ports) ? part : 0;
    }
  }
}

/// An element that is written under a key of its owner, such as `Done` or `Options`.
Element element_within(const Owner& owner, ElementKind kind) {
  return {.kind = kind,
          .slot = static_cast<std::uint16_t>(shortened(digest(owner.slot))),
          .parent = owner.element};
}

ElementId add_element(Checker& checker, Element element) {
  std::vector<Element>& elements = checker.program.outline.elements;
  elements.push_back(std::move(element));
  return static_cast<ElementId>(elements.size() - 1);
}

/// Only a container's graphs have names, and the graphs that they use count as part of them.
std::string graph_prefix(const Checker& checker, const Unit& unit) {
  const CheckedProgram& program = checker.program;
  GraphId graph = unit.graph;
  while (program.graphs[graph].use != none) {
    graph = program.nodes[program.graphs[graph].use].graph;
  }
  return program.is_container ? program.graphs[graph].name + ":" : "";
}

/// Messages print names in full, as in `inn:seen`, and an author may copy one into `was`. This is
/// the name within its own graph, node or event.
std::string_view without_prefix(std::string_view name, std::string_view prefix) {
  if (prefix.ends_with('/')) {
    // A used graph has a prefix for each use, and one `was` serves them all.
    return name.substr(name.rfind('/') + 1);
  }
  return name.starts_with(prefix) ? name.substr(prefix.size()) : name;
}

struct Renaming {
  ElementId element = none;
  /// The element among whose names its earlier ones are looked up.
  ElementId scope = none;
  std::string_view prefix;
  Span span;
};

void add_earlier_names(Checker& checker, const Renaming& renaming,
                       const std::vector<std::string>& names) {
  Outline& outline = checker.program.outline;
  Element& element = outline.elements[renaming.element];
  std::set<std::string> own_names;
  for (const std::string& name : names) {
    // A field is printed after its event or after a node that hears it, and one `was` serves both.
    const std::string local(element.kind == ElementKind::Field
                                ? name.substr(name.rfind('.') + 1)
                                : without_prefix(name, renaming.prefix));
    if (!own_names.insert(local).second) {
      continue;
    }
    if (element.was == 0) {
      element.was = static_cast<std::uint32_t>(digest(local));
    }
    outline.earlier_names.push_back({renaming.element, local});
    if (local != name) {
      outline.earlier_names.push_back({renaming.element, name});
    }
    // A state's list also has the paths that follow from its parent's, which may well be shared.
    if (element.kind != ElementKind::State &&
        !checker.claimed_names.emplace(renaming.scope, element.kind, local).second) {
      checker.report(codes::name_taken, renaming.span,
                     fmt::format("something else also says that it was '{}', and only one can take "
                                 "what saves hold under that name; remove one 'was'",
                                 name));
    }
  }
}

/// The outputs of a node that hears an event follow the event's fields when those are renamed.
void outline_event_outputs(Checker& checker, const Node& node) {
  const std::string prefix = checker.program.outline.elements[node.element].label + ".";
  for (const Port& field : checker.program.events[node.event].fields) {
    outline_member(checker, {ElementKind::Field, node.element, field.name, prefix, field.span},
                   field.earlier_names);
  }
}

}  // namespace

ElementId outline_member(Checker& checker, const Member& member,
                         const std::vector<std::string>& earlier_names) {
  const ElementId id =
      add_element(checker, {.kind = member.kind,
                            .is_named = true,
                            .is_member = true,
                            .is_always_saved = member.kind != ElementKind::State,
                            .parent = member.parent,
                            .name = digest(member.name),
                            .label = std::string(member.prefix).append(member.name)});
  add_earlier_names(checker, {id, member.parent, member.prefix, member.span}, earlier_names);
  return id;
}

void outline_events(Checker& checker) {
  for (Event& event : checker.program.events) {
    event.element = outline_member(
        checker, {.kind = ElementKind::Event, .name = event.name, .span = event.span},
        event.earlier_names);
    const std::string prefix = event.name + ".";
    for (const Port& field : event.fields) {
      outline_member(checker, {ElementKind::Field, event.element, field.name, prefix, field.span},
                     field.earlier_names);
    }
  }
}

void outline_node(Checker& checker, NodeId node_id, std::string_view id, const Owner& owner,
                  const std::vector<std::string>& earlier_names) {
  Node& node = checker.program.nodes[node_id];
  const Draft& draft = checker.drafts[node_id];
  // Most data nodes only name an expression, so there is nothing of them to save.
  if (draft.form == nullptr || node.function != none ||
      (node.kind == NodeKind::Data && draft.form->used == nullptr)) {
    return;
  }
  const Unit& unit = *owner.place.unit;
  const std::string graph = graph_prefix(checker, unit);
  Element element = element_within(owner, ElementKind::Node);
  element.is_named = !id.empty();
  element.is_member = owner.slot.empty();
  // A patch may begin to read an output, and the load must then know that the node is not new.
  element.is_always_saved = !std::ranges::all_of(node.outputs, &Output::is_live);
  element.name = digest(std::string_view(node.name).substr(unit.name_prefix.size()));
  element.label = graph + node.name;
  if (draft.form->family == Family::Behaviour) {
    // Its mapping is its state's, which has the steps and children too.
    element.type = shortened(digest(draft.form->own.name));
  } else {
    describe_content(element, *draft.tree, draft.form->own);
  }
  if (const Blueprint* used = draft.form->used) {
    // A graph that is renamed is still the same type of node, which its first name stands for.
    const std::vector<std::string> names = names_setting(*used->body, "was", checker.diagnostics);
    element.type = names.empty() ? element.type : shortened(digest(names.front()));
  }
  node.element = add_element(checker, std::move(element));
  add_earlier_names(checker, {node.element, unit.element, graph + unit.name_prefix, node.span},
                    earlier_names);
  if (node.event != none && node.traits.event_fields == EventFields::Outputs) {
    outline_event_outputs(checker, node);
  }
}

ElementId outline_item(Checker& checker, const Tree& item, const PortGroup& ports,
                       std::string_view id, const Owner& owner) {
  const Unit& unit = *owner.place.unit;
  if (unit.function != none) {
    return none;
  }
  const std::string graph = graph_prefix(checker, unit);
  const std::string node_prefix = graph + checker.program.nodes[owner.place.node].name + ".";
  Element element = element_within(owner, ElementKind::Item);
  element.is_named = !id.empty();
  element.is_always_saved = !ports.outputs.empty();
  element.name =
      digest(id.empty() ? std::string_view(owner.name).substr(unit.name_prefix.size()) : id);
  element.label = id.empty() ? graph + owner.name : node_prefix + std::string(id);
  describe_content(element, item, ports);
  const ElementId added = add_element(checker, std::move(element));
  for (const std::string& name : names_setting(item, "was", checker.diagnostics)) {
    // A position is looked up in the whole graph, and an id among the items of this node.
    const bool is_position = name.substr(0, name.rfind(schema::stamp_sign)).ends_with(']');
    const std::string prefix = is_position ? graph + unit.name_prefix : node_prefix;
    const ElementId scope = is_position ? unit.element : owner.element;
    add_earlier_names(checker, {added, scope, prefix, item.span}, {name});
  }
  return added;
}

ElementId outline_transition(Checker& checker, const Tree& transition, const Owner& owner) {
  static const PortGroup ports{.name = "transition", .triggers = {{"do"}}};
  Element element = element_within(owner, ElementKind::Item);
  element.name = digest(owner.name);
  describe_content(element, transition, ports);
  return add_element(checker, std::move(element));
}

void outline_let(Checker& checker, NodeId let, const Owner& owner) {
  Node& node = checker.program.nodes[let];
  if (node.function != none) {
    return;
  }
  const Unit& unit = *owner.place.unit;
  Element element = element_within(owner, ElementKind::Node);
  element.type = shortened(digest("let " + checker.program.variables[node.variable].name));
  std::string text = checker.drafts[let].tree->text;
  std::erase(text, ' ');
  element.content = shortened(digest(text));
  element.name = digest(std::string_view(node.name).substr(unit.name_prefix.size()));
  element.label = graph_prefix(checker, unit) + node.name;
  node.element = add_element(checker, std::move(element));
}

void outline_step(Checker& checker, const Tree& step, const Owner& owner) {
  if (owner.place.unit->function != none) {
    return;
  }
  std::string text = step.text;
  std::erase(text, ' ');
  Element element = element_within(owner, ElementKind::Step);
  element.content = shortened(digest(text));
  add_element(checker, std::move(element));
}

void outline_removals(Checker& checker) {
  Outline& outline = checker.program.outline;
  outline.removed = checker.program.system.removed;
  for (const Blueprint& blueprint : checker.blueprints) {
    const std::string prefix =
        blueprint.container != nullptr ? fmt::format("{}:", blueprint.name) : "";
    for (const std::string& name : names_setting(*blueprint.body, "removed", checker.diagnostics)) {
      outline.removed.push_back(name);
      if (!name.starts_with(prefix)) {
        outline.removed.push_back(prefix + name);
      }
    }
  }
}

}  // namespace gsg::compiler::checking
