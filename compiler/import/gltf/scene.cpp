// Pointer and animation operations, which the host carries out.

#include <fmt/format.h>

#include <array>
#include <set>
#include <utility>

#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/import/gltf/operations.hpp"

namespace gsg::compiler::import::gltf {
namespace {

constexpr std::array<std::string_view, 3> index_ports{"Index", "Index2", "Index3"};

/// Nothing if the segment is no parameter.
std::optional<std::string> parameter_of(std::string_view segment, const Tree& pointer) {
  const bool opens = segment.starts_with('[') || segment.starts_with('{');
  if (!opens || (segment.size() > 1 && segment[1] == segment[0])) {
    return std::nullopt;
  }
  if (segment.size() < 3 || segment.find_first_of("[]{}", 1) != segment.size() - 1 ||
      segment.back() != (segment[0] == '[' ? ']' : '}')) {
    throw Mistake{codes::bad_pointer, pointer.span,
                  fmt::format("'{}' is no parameter; write [name] or {{name}}", segment)};
  }
  std::string socket;
  for (std::size_t i = 1; i + 1 < segment.size(); ++i) {
    socket += segment[i] != '~' ? segment[i] : std::string_view("~/").at(segment[++i] - '0');
  }
  return socket;
}

std::string undoubled(std::string_view segment, const Tree& pointer) {
  std::string literal;
  for (std::size_t i = 0; i < segment.size(); ++i) {
    literal += segment[i];
    const bool is_bracket = std::string_view("[]{}").find(segment[i]) != std::string_view::npos;
    i += is_bracket ? 1 : 0;
    if (i == segment.size() || segment[i] != literal.back()) {
      throw Mistake{codes::bad_pointer, pointer.span,
                    fmt::format("a bracket in '{}' must be doubled", segment)};
    }
  }
  return literal;
}

/// Reads a socket that picks an item: a reference, or in the drafts of 2025 an int.
SocketTerm index_in(Translation& translation, const SourceNode& node, std::string_view socket,
                    std::string_view collection) {
  const SocketTerm term = translation.input(node, socket);
  if (term.type != SocketType::Ref) {
    return translation.input(node, socket, SocketType::Int);
  }
  const bool exists = reference_to(collection, 0).components[0] != 0;
  return fill(SocketType::Int,
              fmt::format("IndexIn(Collection.{}, $reference)", exists ? collection : "nothing"),
              {{"reference", term}});
}

struct PointerAddress {
  /// With `*` for every index.
  std::string pointer;
  std::vector<SocketTerm> indices;
  /// With `*` only for the indices that are computed.
  Path reach;
};

PointerAddress read_address(Translation& translation, const SourceNode& node,
                            std::set<std::string> taken_sockets) {
  const Tree& written = required_setting(node, "pointer");
  PointerAddress address;
  for (const std::string& segment : split_pointer(written)) {
    std::optional<SocketTerm> index;
    if (const std::optional<std::string> socket = parameter_of(segment, written)) {
      if (!taken_sockets.insert(*socket).second || address.indices.size() == index_ports.size()) {
        throw Mistake{codes::bad_pointer, written.span,
                      fmt::format("a pointer has at most three indices, and each parameter needs "
                                  "an input socket of its own; change '{}'",
                                  segment)};
      }
      index =
          index_in(translation, node, *socket, address.reach.empty() ? "" : address.reach.back());
    } else if (as_index(segment) && address.indices.size() < index_ports.size()) {
      index = SocketTerm{{segment}};
      index->is_constant = true;
    }
    const std::string fixed = index ? index->text : undoubled(segment, written);
    address.pointer += '/' + (index ? "*" : fixed);
    address.reach.push_back(index && !index->is_constant ? "*" : fixed);
    if (index) {
      address.indices.push_back(*index);
    }
  }
  return address;
}

SocketType pointer_type(Translation& translation, const SourceNode& node) {
  return type_at(translation.source, required_setting(node, "type"));
}

/// Also puts what the pointer can reach into the graph's table.
Tree pointer_node(Translation& translation, const SourceNode& node, std::string_view verb,
                  const PointerAddress& address) {
  const std::string_view suffix = facts_of(pointer_type(translation, node)).suffix;
  Tree host = node_of_type(fmt::format("{}{}", verb, suffix), node.span);
  add(host, "Pointer",
      (address.pointer.starts_with('/') ? plain : quoted)(without_holes(address.pointer),
                                                          node.span));
  for (std::size_t i = 0; i < address.indices.size(); ++i) {
    add(host, std::string(index_ports.at(i)), plain(address.indices[i].text, node.span));
  }
  translation.scene.include(address.reach);
  return host;
}

/// Translates a pointer that asks whether a delay or an event exists, which the graph can answer
/// without the host. Gives false for any other pointer.
bool translate_reference_test(Translation& translation, const SourceNode& node) {
  const Tree& written = required_setting(node, "pointer");
  const Path path = split_pointer(written);
  if (path.size() != 4 || path[0] != "extensions" || path[1] != "KHR_interactivity" ||
      (path[2] != "delays" && path[2] != "events") || !path[3].starts_with('{') ||
      pointer_type(translation, node) != SocketType::Ref) {
    return false;
  }
  const std::string socket = parameter_of(path[3], written).value_or("");
  const SocketTerm reference =
      translation.declared.named(translation.input(node, socket, SocketType::Ref));
  const SocketTerm exists =
      path[2] == "delays" ? is_pending_delay(translation, reference) : is_event(reference);
  translation.give(node, "isValid", exists);
  translation.give(node, "value",
                   fill(SocketType::Ref, "select($exists, $reference, 0)",
                        {{"exists", exists}, {"reference", reference}}));
  return true;
}

/// Completes a host action. Its `Output` is the rest of the list.
StepList host_action(Translation& translation, const SourceNode& node, Tree host,
                     const Ports& ports) {
  host.entries.insert(host.entries.begin() + 1,
                      {"id", node.span, plain(translation.id(node), node.span)});
  for (const auto& [port, value] : ports) {
    add(host, port, plain(value, node.span));
  }
  add_trigger(host, "Error", translation.under(node, "err"));
  StepList steps;
  steps.push_back(std::move(host));
  append(steps, translation.then(node, "out"));
  return steps;
}

StepList run_pointer_set(Translation& translation, const SourceNode& node) {
  const SocketTerm value = translation.input(node, "value", pointer_type(translation, node));
  const PointerAddress address = read_address(translation, node, {"value"});
  return host_action(translation, node, pointer_node(translation, node, "Set", address),
                     {{"Value", value.text}});
}

StepList run_pointer_interpolate(Translation& translation, const SourceNode& node) {
  const SocketType type = pointer_type(translation, node);
  if (!is_floating(type)) {
    throw Mistake{codes::bad_socket, node.span,
                  fmt::format("{} can't interpolate a property of the type {}", describe(node),
                              facts_of(type).signature)};
  }
  const Ports ports{{"Value", translation.input(node, "value", type).text},
                    {"Duration", translation.input(node, "duration", SocketType::Float).text},
                    {"P1", translation.input(node, "p1", SocketType::Vec2).text},
                    {"P2", translation.input(node, "p2", SocketType::Vec2).text},
                    {"Token", std::to_string(node.index)}};
  const PointerAddress address = read_address(translation, node, {"value", "duration", "p1", "p2"});
  return host_action(translation, node, pointer_node(translation, node, "Interpolate", address),
                     ports);
}

/// `numbers` pairs each of the host node's float inputs with its socket.
StepList animation_action(Translation& translation, const SourceNode& node, std::string type,
                          const Ports& numbers) {
  Ports ports{{"Animation", index_in(translation, node, "animation", "animations").text}};
  for (const auto& [port, socket] : numbers) {
    ports.emplace_back(port, translation.input(node, socket, SocketType::Float).text);
  }
  if (translation.nodes[node.index].flow->is_done_later) {
    ports.emplace_back("Token", std::to_string(node.index));
  }
  translation.scene.include({"animations", "*", "extensions", "KHR_interactivity", "maxTime"});
  return host_action(translation, node, node_of_type(std::move(type), node.span), ports);
}

StepList run_animation_start(Translation& translation, const SourceNode& node) {
  return animation_action(translation, node, "StartAnimation",
                          {{"StartTime", "startTime"}, {"EndTime", "endTime"}, {"Speed", "speed"}});
}

StepList run_animation_stop(Translation& translation, const SourceNode& node) {
  return animation_action(translation, node, "StopAnimation", {});
}

StepList run_animation_stop_at(Translation& translation, const SourceNode& node) {
  return animation_action(translation, node, "StopAnimationAt", {{"StopTime", "stopTime"}});
}

}  // namespace

void translate_pointer_get(Translation& translation, const SourceNode& node) {
  if (translate_reference_test(translation, node)) {
    return;
  }
  const PointerAddress address = read_address(translation, node, {});
  const std::string id = translation.declared.claim(translation.id(node));
  add(translation.declared.data_nodes, id, pointer_node(translation, node, "Get", address));
  SocketTerm value{{id + ".Result"}, pointer_type(translation, node)};
  SocketTerm is_valid{{id + ".Valid"}, SocketType::Bool};
  for (const SocketTerm& index : address.indices) {
    value.is_random = is_valid.is_random = value.is_random || index.is_random;
  }
  if (value.type == SocketType::Ref) {
    const std::string_view collection = collection_indexed_by(address.pointer);
    const Operands got{{"index", value}, {"valid", is_valid}};
    is_valid = collection.empty() ? SocketTerm{{"false"}, SocketType::Bool} : is_valid;
    value = fill(SocketType::Ref,
                 collection.empty()
                     ? "0"
                     : fmt::format("select($valid, RefTo(Collection.{}, $index), 0)", collection),
                 got);
  }
  translation.give(node, "value", value);
  translation.give(node, "isValid", is_valid);
}

std::vector<FlowOperation> scene_operations() {
  return {
      {"pointer/set", nullptr, run_pointer_set},
      {"pointer/interpolate", nullptr, run_pointer_interpolate, nullptr, true},
      {"animation/start", nullptr, run_animation_start, nullptr, true},
      {"animation/stop", nullptr, run_animation_stop},
      {"animation/stopAt", nullptr, run_animation_stop_at, nullptr, true},
  };
}

void write_completions(Translation& translation) {
  std::vector<std::pair<std::int32_t, StepList>> cases;
  for (const char* op : {"pointer/interpolate", "animation/start", "animation/stopAt"}) {
    for (const SourceNode* node : translation.all(op)) {
      if (node->flows.contains("done")) {
        cases.emplace_back(static_cast<std::int32_t>(node->index),
                           translation.under(*node, "done"));
      }
    }
  }
  if (!cases.empty()) {
    const Span span = translation.source.json->span;
    const std::string id = translation.declared.claim("on_done");
    add(translation.flow_nodes, id,
        make_node("OnEvent", {{"Event", "gltf/done"}}, "Output",
                  {switch_node(id + ".token", std::move(cases), {}, span)}, span));
  }
}

}  // namespace gsg::compiler::import::gltf
