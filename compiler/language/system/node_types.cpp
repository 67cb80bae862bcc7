#include "compiler/language/system/node_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "compiler/base/limits.hpp"
#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/declarations.hpp"
#include "compiler/language/system/load.hpp"
#include "compiler/language/system/port_names.hpp"
#include "compiler/language/system/settings.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler {
namespace descriptor {
namespace {

/// In the order of NodeTypeKind.
constexpr std::array<std::string_view, 7> kind_words{"pure",    "query", "action", "latent",
                                                     "process", "state", "formula"};

bool kind_takes(NodeTypeKind kind, std::string_view key) {
  if (key == "pins" || key == "triggers") {
    return kind == NodeTypeKind::Action || kind == NodeTypeKind::Latent;
  }
  if (key == "stops") {
    return kind == NodeTypeKind::Action;
  }
  if (key == "state_bytes") {
    return kind != NodeTypeKind::Pure && kind != NodeTypeKind::Formula;
  }
  return (key != "multiports" || kind != NodeTypeKind::Formula) &&
         (key != "outputs" || kind != NodeTypeKind::State);
}

void check_keys_fit_kind(const Tree& declaration, NodeTypeKind kind, Diagnostics& diagnostics) {
  for (const Entry& entry : declaration.entries) {
    if (!kind_takes(kind, entry.key)) {
      diagnostics.report(codes::conflicting_keys, entry.key_span,
                         fmt::format("a node of kind '{}' can't have '{}'; remove it, or change "
                                     "the kind",
                                     kind_name(kind), entry.key));
    }
  }
}

std::vector<std::string> name_list(const Tree& declaration, std::string_view key,
                                   Diagnostics& diagnostics) {
  std::vector<std::string> names;
  for (const Tree* name : names_in(declaration.find(key), fmt::format("'{}'", key), diagnostics)) {
    names.push_back(name->text);
  }
  return names;
}

/// Each is an expression, or a mapping that has it as `value`.
std::vector<Port> read_formula_outputs(const Tree& outputs, Diagnostics& diagnostics) {
  std::vector<Port> ports;
  for (const Entry* entry : declarations_in(&outputs, "ports", diagnostics)) {
    const Tree& declaration = entry->value;
    const std::string what = fmt::format("formula output '{}'", entry->key);
    if (!expect_keys(declaration, key_names(Mapping::FormulaOutput), what, diagnostics)) {
      continue;
    }
    const Tree* formula = declaration.is_mapping() ? declaration.find("value") : &declaration;
    if (formula == nullptr || formula->is_null()) {
      diagnostics.report(codes::missing_key, entry->key_span,
                         fmt::format("{} needs an expression", what));
      continue;
    }
    ports.push_back({.name = entry->key,
                     .title = text_setting(declaration, "title", diagnostics).value_or(""),
                     .doc = doc_of(declaration),
                     .span = entry->key_span,
                     .formula = *formula});
  }
  return ports;
}

PortSet read_port_set(const Entry& entry, NodeTypeKind kind, const System& system,
                      Diagnostics& diagnostics) {
  check_keys_fit_kind(entry.value, kind, diagnostics);
  PortSet ports{.name = entry.key, .triggers = name_list(entry.value, "triggers", diagnostics)};
  if (const Tree* inputs = entry.value.find("inputs")) {
    ports.inputs = read_ports(*inputs, Mapping::InputPort, system, diagnostics);
  }
  if (const Tree* outputs = entry.value.find("outputs")) {
    ports.outputs = kind == NodeTypeKind::Formula
                        ? read_formula_outputs(*outputs, diagnostics)
                        : read_ports(*outputs, Mapping::OutputPort, system, diagnostics);
  }
  return ports;
}

std::vector<PortSet> read_multiports(const Tree* multiports, NodeTypeKind kind,
                                     const System& system, Diagnostics& diagnostics) {
  std::vector<PortSet> groups;
  for (const Entry* entry : declarations_in(multiports, "'multiports'", diagnostics)) {
    const std::string what = fmt::format("multiport '{}'", entry->key);
    if (expect_mapping(entry->value, what, diagnostics)) {
      expect_keys(entry->value, key_names(Mapping::Multiport), what, diagnostics);
      groups.push_back(read_port_set(*entry, kind, system, diagnostics));
    }
  }
  return groups;
}

void fill_in_pins_and_triggers(NodeType& node_type, const Tree& declaration,
                               Diagnostics& diagnostics) {
  const bool is_latent = node_type.kind == NodeTypeKind::Latent;
  if (node_type.pins.empty()) {
    node_type.pins.emplace_back(is_latent ? "Start" : "Input");
  }
  std::vector<std::string>& triggers = node_type.own.triggers;
  const bool items_have_triggers = std::ranges::any_of(
      node_type.multiports, [](const PortSet& group) { return !group.triggers.empty(); });
  if (node_type.stops && (items_have_triggers || !triggers.empty())) {
    diagnostics.report(codes::conflicting_keys, declaration.find("stops")->span,
                       "nothing runs after a node that stops the graph; remove its triggers");
  }
  if (node_type.stops || items_have_triggers) {
    return;
  }
  // A latent node's `Output` fires while it runs, so it still needs a trigger to end with.
  const bool only_updates = is_latent && triggers.size() == 1 && triggers.front() == "Output";
  if (declaration.find("triggers") == nullptr || only_updates) {
    triggers.emplace_back(is_latent ? "Done" : "Output");
  }
}

void add_empty_trigger(NodeType& node_type, const Tree& declaration, Diagnostics& diagnostics) {
  const std::optional<std::string> name = text_setting(declaration, "if_empty", diagnostics);
  if (!name) {
    return;
  }
  const auto has_triggers = [](const PortSet& group) { return !group.triggers.empty(); };
  const auto is_named_so = [&](const PortSet& group) { return group.name == *name; };
  const Span span = declaration.find("if_empty")->span;
  if (std::ranges::none_of(node_type.multiports, has_triggers)) {
    diagnostics.report(codes::conflicting_keys, span,
                       "'if_empty' is for a node that offers a choice, which takes a multiport "
                       "with triggers");
  } else if (std::ranges::count(node_type.own.triggers, *name) > 0 ||
             std::ranges::count(node_type.own.inputs, *name, &Port::name) > 0 ||
             std::ranges::any_of(node_type.multiports, is_named_so)) {
    diagnostics.report(codes::conflicting_keys, span,
                       fmt::format("this node already has a port '{}'", *name));
  } else {
    node_type.own.triggers.push_back(*name);
    node_type.has_empty_trigger = true;
  }
}

void require_an_output(const NodeType& node_type, const Tree& declaration,
                       Diagnostics& diagnostics) {
  const Tree* outputs = declaration.find("outputs");
  const bool has_none = outputs == nullptr || (!outputs->is_scalar() && outputs->entries.empty());
  if (has_none && node_type.multiports.empty()) {
    diagnostics.report(codes::missing_key, node_type.span,
                       fmt::format("'{}' is a data node and needs 'outputs'; a node that is there "
                                   "for its effect is an action or a process",
                                   node_type.own.name));
  }
}

std::optional<NodeTypeKind> read_kind(const Entry& entry, Diagnostics& diagnostics) {
  const std::string what = fmt::format("node type '{}'", entry.key);
  if (!expect_mapping(entry.value, what, diagnostics)) {
    return std::nullopt;
  }
  expect_keys(entry.value, key_names(Mapping::NodeType), what, diagnostics);
  if (entry.value.find("kind") == nullptr) {
    diagnostics.report(
        codes::missing_key, entry.key_span,
        fmt::format("{} needs a 'kind': one of {}", what, fmt::join(kind_words, ", ")));
  }
  const std::optional<std::size_t> kind =
      word_setting(entry.value, "kind", kind_words, diagnostics);
  return kind ? std::optional(static_cast<NodeTypeKind>(*kind)) : std::nullopt;
}

}  // namespace

std::optional<NodeType> read_node_type(const Entry& entry, const System& system,
                                       Diagnostics& diagnostics) {
  const std::optional<NodeTypeKind> kind = read_kind(entry, diagnostics);
  if (!kind) {
    return std::nullopt;
  }
  const Tree& declaration = entry.value;
  NodeType node_type{
      .own = read_port_set(entry, *kind, system, diagnostics),
      .kind = *kind,
      .title = text_setting(declaration, "title", diagnostics).value_or(""),
      .category = text_setting(declaration, "category", diagnostics).value_or(""),
      .doc = doc_of(declaration),
      .span = entry.key_span,
      .pins = name_list(declaration, "pins", diagnostics),
      .multiports = read_multiports(declaration.find("multiports"), *kind, system, diagnostics),
      .state_bytes = count_setting(declaration, "state_bytes", 0, limits::state_bytes, diagnostics)
                         .value_or(0),
      .stops = flag_setting(declaration, "stops", diagnostics).value_or(false),
      .gives_way = flag_setting(declaration, "gives_way", diagnostics).value_or(false)};
  if (kind_takes(*kind, "triggers")) {
    fill_in_pins_and_triggers(node_type, declaration, diagnostics);
  } else if (*kind != NodeTypeKind::Process && *kind != NodeTypeKind::State) {
    require_an_output(node_type, declaration, diagnostics);
  }
  check_port_names(node_type, declaration, diagnostics);
  add_empty_trigger(node_type, declaration, diagnostics);
  return node_type;
}

}  // namespace descriptor

std::string_view kind_name(NodeTypeKind kind) {
  return descriptor::kind_words[static_cast<std::size_t>(kind)];
}

}  // namespace gsg::compiler
