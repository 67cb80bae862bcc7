#include "compiler/import/gltf/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/base/digraph.hpp"
#include "compiler/base/limits.hpp"
#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/import/gltf/operations.hpp"

namespace gsg::compiler::import::gltf {
namespace {

/// Null for an operation without flow sockets.
using OperationTable = std::map<std::string_view, const FlowOperation*>;

const OperationTable& all_operations() {
  static const std::array families{control_flow_operations(), delay_operations(),
                                   variable_operations(), scene_operations(), event_operations()};
  static const OperationTable table = [] {
    OperationTable by_op;
    for (const std::string_view op : data_operations()) {
      by_op[op] = nullptr;
    }
    for (const std::vector<FlowOperation>& family : families) {
      for (const FlowOperation& operation : family) {
        by_op[operation.op] = &operation;
      }
    }
    return by_op;
  }();
  return table;
}

/// The specification makes an operation of an unsupported extension do nothing.
void declare_no_op(Translation& translation, const SourceNode& node, const std::string& extension) {
  translation.nodes[node.index].is_no_op = true;
  translation.diagnostics.report(codes::not_translated, required(*node.declaration, "op").span,
                                 fmt::format("the operation '{}' of the extension '{}' is not "
                                             "supported as it is declared here, so its nodes do "
                                             "nothing and their outputs have default values",
                                             node.op, extension));
  for (const Entry& socket : object_at(*node.declaration, "outputValueSockets")) {
    const SocketType type = type_at(translation.source, required(socket.value, "type"));
    translation.give(node, socket.key, constant_term(type_default(type), node.span));
  }
}

void identify_operation(Translation& translation, const SourceNode& node) {
  NodeTranslation& translated = translation.nodes[node.index];
  const std::string name = string_at(*node.json, "name", "");
  translated.id = identifier_from(
      name.empty() ? fmt::format("{}_{}", node.op.substr(node.op.find('/') + 1), node.index)
                   : name);
  const std::string extension = string_at(*node.declaration, "extension", "");
  const auto found = all_operations().find(node.op);
  const bool is_ours = extension.empty() || (is_known_extension(extension) &&
                                             !declares_other_sockets(translation, node));
  if (found != all_operations().end() && is_ours) {
    translated.flow = found->second;
    // A data node claims its name only if it is not folded away.
    if (translated.flow != nullptr) {
      translated.id = translation.declared.claim(translated.id);
    }
    translation.by_op[node.op].push_back(&node);
  } else if (!extension.empty()) {
    declare_no_op(translation, node, extension);
  } else {
    std::vector<std::string_view> known;
    for (const auto& [op, operation] : all_operations()) {
      known.push_back(op);
    }
    throw Mistake{codes::unknown_operation, required(*node.declaration, "op").span,
                  fmt::format("there is no operation '{}' in KHR_interactivity{}", node.op,
                              suggest(node.op, known))};
  }
}

/// Only the drafts of 2025 fill a pointer's `{name}` with an int, or give `math/matDecompose` the
/// output `isValid`.
bool is_from_draft(const Behaviour& behaviour, const SourceNode& node) {
  const Tree* pointer = setting(node, "pointer");
  return std::ranges::any_of(node.inputs, [&](const auto& entry) {
    const InputSocket& input = entry.second;
    if (input.node) {
      return input.output == "isValid" && behaviour.nodes[*input.node].op == "math/matDecompose";
    }
    return input.constant.type == SocketType::Int && pointer != nullptr &&
           pointer->text.find("/{" + entry.first + '}') != std::string::npos;
  });
}

void declare_everything(Translation& translation) {
  const Behaviour& source = translation.source;
  for (const NamedLiteral& variable : source.variables) {
    const std::string unnamed = fmt::format("variable_{}", translation.variables.size());
    translation.variables.push_back(translation.declared.add_variable(
        variable.name.empty() ? unnamed : variable.name, variable.initial, variable.span));
  }
  declare_custom_events(translation);
  for (const SourceNode& node : source.nodes) {
    translation.is_draft = translation.is_draft || is_from_draft(source, node);
    for (const auto& [socket, input] : node.inputs) {
      if (input.node) {
        ++translation.nodes[*input.node].uses[input.output];
      }
    }
  }
  for (const SourceNode& node : source.nodes) {
    attempt(translation.diagnostics, [&] {
      identify_operation(translation, node);
      const FlowOperation* operation = translation.nodes[node.index].flow;
      if (operation != nullptr && operation->declare != nullptr) {
        operation->declare(translation, node);
      }
    });
  }
  translation.scene.most_delays = most_delays(translation);
}

void refuse_cycles(const Translation& translation, const Digraph& links, std::string_view what,
                   std::string_view advice) {
  constexpr std::size_t most_shown = 8;
  for (const auto& cycle : find_cycles(links, strong_components(links))) {
    std::string names;
    for (std::size_t i = 0; i < std::min(cycle.size(), most_shown); ++i) {
      names += (i == 0 ? "" : ", ") + describe(translation.source.nodes[cycle[i]]);
    }
    translation.diagnostics.report(
        codes::cycle, translation.source.nodes[cycle[0]].span,
        fmt::format("the {} go round in a circle, through {}{}; {}", what, names,
                    cycle.size() > most_shown ? ", ..." : "", advice));
  }
}

/// Counts how often each node is run, which must be known before any is written.
void survey_flows(Translation& translation) {
  Digraph at_once(translation.nodes.size());
  for (const SourceNode& node : translation.source.nodes) {
    const FlowOperation* operation = translation.nodes[node.index].flow;
    for (const auto& [socket, link] : node.flows) {
      const std::optional<PinEffect> effect = translation.effect_of(link);
      if (!effect && !translation.nodes[link.node].is_no_op) {
        translation.diagnostics.report(
            codes::tolerated, link.span,
            fmt::format("{} has no input flow socket '{}', so this flow does nothing",
                        describe(translation.source.nodes[link.node]), link.pin));
      }
      if (effect && effect->runs && operation != nullptr) {
        ++translation.nodes[link.node].entries;
        if (!operation->is_done_later || socket != "done") {
          at_once[node.index].push_back(link.node);
        }
      }
    }
  }
  refuse_cycles(translation, at_once, "flows", "repeat with a loop, a delay or an event instead");
}

bool is_data_node(const NodeTranslation& node) {
  return node.flow == nullptr && !node.is_no_op;
}

void translate_data_nodes(Translation& translation) {
  Digraph reads(translation.nodes.size());
  for (const SourceNode& node : translation.source.nodes) {
    for (const auto& [socket, input] : node.inputs) {
      if (input.node && is_data_node(translation.nodes[*input.node])) {
        reads[node.index].push_back(*input.node);
      }
    }
  }
  refuse_cycles(translation, reads, "values", "keep one of them in a variable");
  if (translation.diagnostics.has_errors()) {
    return;
  }
  for (const std::uint32_t index : dependencies_first(reads)) {
    NodeTranslation& translated = translation.nodes[index];
    if (is_data_node(translated)) {
      translated.failed = true;
      attempt(translation.diagnostics, [&] {
        translate_data_node(translation, translation.source.nodes[index]);
        translated.failed = false;
      });
    }
  }
}

Tree queue_limits(Translation& translation, Span span) {
  constexpr std::size_t spare_events = 1024;
  Tree lengths = mapping(span);
  if (const std::size_t senders = translation.all("event/send").size(); senders > 0) {
    const auto length = std::min<std::size_t>(spare_events + senders, limits::queued_events);
    add(lengths, "events", at_least(length, span));
  }
  if (!translation.all("flow/setDelay").empty()) {
    add(lengths, "delayed", plain(std::to_string(most_delays(translation)), span));
  }
  return lengths;
}

Tree assemble_graph(Translation& translation) {
  const Span span = translation.source.json->span;
  Tree graph = mapping(span);
  add(graph, "system", plain("gltf", span));
  add_unless_empty(graph, "limits", queue_limits(translation, span));
  add_unless_empty(graph, "variables", std::move(translation.declared.variables));
  add_unless_empty(graph, "events", std::move(translation.event_declarations));
  for (Entry& data_node : translation.declared.data_nodes.entries) {
    translation.flow_nodes.entries.push_back(std::move(data_node));
  }
  add(graph, "nodes", std::move(translation.flow_nodes));
  Tree tables = mapping(span);
  add_unless_empty(tables, "scene", std::move(translation.scene.rows));
  add_unless_empty(graph, "data", std::move(tables));
  return graph;
}

void write_flow_nodes(Translation& translation) {
  // Variables move before the tick's handlers read them, and updates run as written.
  write_interpolation_updates(translation);
  write_event_handlers(translation);
  write_completions(translation);
  translation.write_remaining_nodes();
}

std::optional<Tree> translate_asset(const Tree& asset, Diagnostics& diagnostics) {
  const Behaviour behaviour = read_behaviour(asset, diagnostics);
  Translation translation(behaviour, diagnostics);
  for (const auto stage :
       {declare_everything, survey_flows, translate_data_nodes, write_flow_nodes}) {
    if (diagnostics.has_errors()) {
      return std::nullopt;
    }
    stage(translation);
  }
  return assemble_graph(translation);
}

}  // namespace

std::optional<Tree> import_gltf(const Sources& sources, std::uint32_t file,
                                Diagnostics& diagnostics) {
  std::optional<Tree> graph;
  if (const std::optional<Tree> asset = read_document(sources, file, diagnostics)) {
    attempt(diagnostics, [&] { graph = translate_asset(*asset, diagnostics); });
  }
  return graph;
}

}  // namespace gsg::compiler::import::gltf
