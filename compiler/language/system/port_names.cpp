#include "compiler/language/system/port_names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <unordered_set>

#include "compiler/language/system/codes.hpp"
#include "compiler/language/system/settings.hpp"

namespace gsg::compiler::descriptor {
namespace {

// These are the keys of format 1. Later ones aren't added, since a released system may have a port
// of that name.
constexpr std::array<std::string_view, 7> keys_of_every_node{"type", "id",  "when",  "once",
                                                             "was",  "doc", "editor"};
constexpr std::array<std::string_view, 13> keys_of_every_state{
    "enter",   "tick",  "exit",     "transitions", "states", "initial", "layers",
    "history", "final", "priority", "any",         "to",     "do"};

/// A graph writes inputs, triggers and multiports as keys of one mapping.
void check_names_as_keys(const Tree& declaration, NodeTypeKind kind, Diagnostics& diagnostics) {
  std::unordered_set<std::string_view> taken;
  const auto claim = [&](std::string_view name, Span span) {
    if (std::ranges::count(keys_of_every_node, name) > 0 ||
        (kind == NodeTypeKind::State && std::ranges::count(keys_of_every_state, name) > 0)) {
      diagnostics.report(codes::reserved_name, span,
                         fmt::format("a port can't be named '{}', which has its own meaning in a "
                                     "graph; start the name with a capital",
                                     name));
    } else if (!taken.insert(name).second) {
      diagnostics.report(codes::declared_twice, span,
                         fmt::format("there is already a port named '{}'; rename one", name));
    }
  };
  for (const Entry* input : declarations_in(declaration.find("inputs"), "ports", diagnostics)) {
    claim(input->key, input->key_span);
  }
  for (const Tree* trigger : names_in(declaration.find("triggers"), "'triggers'", diagnostics)) {
    claim(trigger->text, trigger->span);
  }
  for (const Entry* group :
       declarations_in(declaration.find("multiports"), "'multiports'", diagnostics)) {
    claim(group->key, group->key_span);
  }
  if (declaration.find("triggers") != nullptr || declaration.find("kind") == nullptr) {
    return;
  }
  const std::string_view implied = kind == NodeTypeKind::Action ? "Output" : "Done";
  if ((kind == NodeTypeKind::Action || kind == NodeTypeKind::Latent) && taken.contains(implied)) {
    diagnostics.report(codes::declared_twice, declaration.find("kind")->span,
                       fmt::format("this kind of node has a trigger named '{}'; rename the port "
                                   "that has the same name",
                                   implied));
  }
}

void warn_of_name(Span span, std::string_view role, std::string_view expected,
                  Diagnostics& diagnostics) {
  diagnostics.report(codes::port_name, span,
                     fmt::format("by convention {} is named '{}'; rename it, so that authors can "
                                 "guess it",
                                 role, expected));
}

void check_output_names(const PortSet& ports, Diagnostics& diagnostics) {
  const auto has = [&](std::string_view name) {
    return std::ranges::count(ports.outputs, name, &Port::name) > 0;
  };
  if (ports.outputs.size() == 1 && !has("Result") && !has("Progress")) {
    warn_of_name(ports.outputs.front().span, "the single data output", "Result", diagnostics);
  } else if (!has("Progress")) {
    for (const Port& output : ports.outputs) {
      const bool is_real = output.type == float_type || output.type == double_type;
      if (is_real && output.min == 0.0 && output.max == 1.0 && output.name != "Result") {
        warn_of_name(output.span, "an output from 0 to 1", "Progress", diagnostics);
      }
    }
  }
}

void check_single_trigger(const PortSet& ports, const Tree& declaration, Diagnostics& diagnostics) {
  if (ports.triggers.size() == 1 && ports.triggers.front() != "Output") {
    warn_of_name(declaration.find("triggers")->items.front().span, "the single trigger output",
                 "Output", diagnostics);
  }
}

void check_latent_names(const NodeType& node_type, const Tree& declaration,
                        Diagnostics& diagnostics) {
  if (node_type.pins.front() != "Start") {
    warn_of_name(declaration.find("pins")->items.front().span,
                 "the first pin of a node that spans ticks", "Start", diagnostics);
  }
  const std::vector<std::string>& triggers = node_type.own.triggers;
  if (!triggers.empty() && std::ranges::count(triggers, "Done") == 0) {
    warn_of_name(declaration.find("triggers")->items.front().span,
                 "the trigger that ends a node that spans ticks", "Done", diagnostics);
  }
}

}  // namespace

void check_port_names(const NodeType& node_type, const Tree& declaration,
                      Diagnostics& diagnostics) {
  check_names_as_keys(declaration, node_type.kind, diagnostics);
  check_output_names(node_type.own, diagnostics);
  if (node_type.kind == NodeTypeKind::Latent) {
    check_latent_names(node_type, declaration, diagnostics);
  } else {
    check_single_trigger(node_type.own, declaration, diagnostics);
  }
  for (const PortSet& group : node_type.multiports) {
    const Tree& item = *declaration.find("multiports")->find(group.name);
    check_names_as_keys(item, node_type.kind, diagnostics);
    check_output_names(group, diagnostics);
    check_single_trigger(group, item, diagnostics);
  }
}

}  // namespace gsg::compiler::descriptor
