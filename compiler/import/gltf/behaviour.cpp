#include "compiler/import/gltf/behaviour.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "compiler/import/gltf/codes.hpp"
#include "compiler/import/gltf/document.hpp"
#include "compiler/syntax/scalars.hpp"

namespace gsg::compiler::import::gltf {
namespace {

void check_required_extensions(const Tree& asset, Diagnostics& diagnostics) {
  for (const Tree& name : array_at(asset, "extensionsRequired")) {
    if (!is_known_extension(string_of(name))) {
      diagnostics.report(codes::unknown_extension, name.span,
                         fmt::format("the file requires the extension '{}', which is not "
                                     "supported; export without it, or make it optional",
                                     name.text));
    }
  }
}

const Tree& selected_graph(const Tree& asset, Diagnostics& diagnostics) {
  const Tree* extension = find_path(asset, {"extensions", "KHR_interactivity"});
  if (extension == nullptr || array_at(*extension, "graphs").empty()) {
    throw Mistake{codes::no_behaviour, extension != nullptr ? extension->span : asset.span,
                  "the file has no behaviour graph under extensions/KHR_interactivity/graphs; "
                  "export it with interactivity turned on"};
  }
  const std::vector<Tree>& graphs = array_at(*extension, "graphs");
  const Tree* choice = extension->find("graph");
  const std::size_t chosen = choice != nullptr ? index_of(*choice, graphs.size(), "graphs") : 0;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    if (i != chosen) {
      diagnostics.report(
          codes::not_translated, graphs[i].span,
          fmt::format("graph {} is left out, since the file selects graph {}", i, chosen));
    }
  }
  return graphs[chosen];
}

/// Drafts of the specification wrote these operations all in lower case.
std::string current_name_of(const std::string& op) {
  for (const std::string_view name :
       {"math/E", "math/Pi", "math/Inf", "math/NaN", "math/isNaN", "math/isInf", "math/matMul",
        "math/rotate2D", "math/rotate3D"}) {
    if (read::is_word(name, op)) {
      return std::string(name);
    }
  }
  return op;
}

class BehaviourReader {
 public:
  BehaviourReader(const Tree& asset, Diagnostics& diagnostics)
      : graph_{.asset = &asset, .json = &selected_graph(asset, diagnostics)},
        diagnostics_(diagnostics) {}

  Behaviour read() {
    for (const Tree& type : array_at(*graph_.json, "types")) {
      read_type(required(type, "signature"));
    }
    for (const Tree& variable : array_at(*graph_.json, "variables")) {
      attempt(diagnostics_, [&] {
        const std::string name = string_at(variable, "name", string_at(variable, "id", ""));
        graph_.variables.push_back({name, variable.span, typed_literal(variable)});
      });
    }
    for (const Tree& event : array_at(*graph_.json, "events")) {
      attempt(diagnostics_, [&] { read_event(event); });
    }
    const std::vector<Tree>& nodes = array_at(*graph_.json, "nodes");
    for (const Tree& node : nodes) {
      attempt(diagnostics_, [&] { read_node(node, nodes.size()); });
    }
    return std::move(graph_);
  }

 private:
  void read_type(const Tree& signature) {
    const std::optional<SocketType> type = type_with_signature(string_of(signature));
    if (signature.text == "custom") {
      diagnostics_.report(codes::not_translated, signature.span,
                          "a custom type is not supported, so each value of it is null");
      custom_types_.insert(graph_.types.size());
    }
    graph_.types.push_back(signature.text == "custom" ? SocketType::Ref : type);
  }

  Literal typed_literal(const Tree& holder) {
    const Tree& index = required(holder, "type");
    return custom_types_.contains(index_of(index, graph_.types.size(), "types"))
               ? type_default(SocketType::Ref)
               : read_literal(holder, type_at(graph_, index), *graph_.asset, diagnostics_);
  }

  void read_event(const Tree& json) {
    CustomEvent event{string_at(json, "id", ""), json.span};
    if (!event.id.empty() && !event_ids_.insert(event.id).second) {
      throw Mistake{codes::malformed, json.find("id")->span,
                    fmt::format("an earlier event has the id '{}'; rename one", event.id)};
    }
    for (const Entry& value : object_at(json, "values")) {
      event.values.push_back({value.key, value.key_span, typed_literal(value.value)});
    }
    graph_.events.push_back(std::move(event));
  }

  InputSocket read_input(const Entry& socket, std::size_t node_count) {
    const Tree* node = socket.value.find("node");
    if (node == nullptr) {
      return {.span = socket.key_span, .constant = typed_literal(socket.value)};
    }
    if (socket.value.find("value") != nullptr) {
      throw Mistake{codes::malformed, socket.key_span,
                    "this socket has both a 'node' and a 'value'; remove one"};
    }
    return {socket.key_span, index_of(*node, node_count, "nodes"),
            string_at(socket.value, "socket", "value")};
  }

  void read_node(const Tree& json, std::size_t node_count) {
    const std::vector<Tree>& declarations = array_at(*graph_.json, "declarations");
    const Tree& declaration =
        declarations[index_of(required(json, "declaration"), declarations.size(), "declarations")];
    SourceNode node{.index = static_cast<std::uint32_t>(graph_.nodes.size()),
                    .json = &json,
                    .declaration = &declaration,
                    .span = json.span,
                    .op = current_name_of(string_of(required(declaration, "op")))};
    for (const Entry& socket : object_at(json, "values")) {
      node.inputs[socket.key] = read_input(socket, node_count);
    }
    for (const Entry& socket : object_at(json, "flows")) {
      // Exporters write a socket that leads nowhere as an empty object.
      if (socket.value.is_mapping() && socket.value.entries.empty()) {
        continue;
      }
      node.flows[socket.key] = {socket.key_span,
                                index_of(required(socket.value, "node"), node_count, "nodes"),
                                string_at(socket.value, "socket", "in")};
    }
    graph_.nodes.push_back(std::move(node));
  }

  Behaviour graph_;
  Diagnostics& diagnostics_;
  std::set<std::size_t> custom_types_;
  std::set<std::string> event_ids_;
};

}  // namespace

Behaviour read_behaviour(const Tree& asset, Diagnostics& diagnostics) {
  check_required_extensions(asset, diagnostics);
  return BehaviourReader(asset, diagnostics).read();
}

SocketType type_at(const Behaviour& behaviour, const Tree& index) {
  const std::uint32_t at = index_of(index, behaviour.types.size(), "types");
  if (const std::optional<SocketType> type = behaviour.types[at]) {
    return *type;
  }
  const Tree& signature = required(array_at(*behaviour.json, "types")[at], "signature");
  throw Mistake{codes::malformed, signature.span,
                fmt::format("there is no type '{}' in KHR_interactivity", signature.text)};
}

bool is_known_extension(std::string_view name) {
  constexpr std::array<std::string_view, 4> families{"KHR_materials_", "KHR_texture_",
                                                     "EXT_texture_", "EXT_lights_"};
  constexpr std::array<std::string_view, 12> others{
      "KHR_interactivity",       "KHR_node_selectability",     "KHR_node_hoverability",
      "KHR_node_visibility",     "KHR_animation_pointer",      "KHR_lights_punctual",
      "KHR_mesh_quantization",   "KHR_draco_mesh_compression", "KHR_meshopt_compression",
      "EXT_meshopt_compression", "EXT_mesh_gpu_instancing",    "KHR_xmp_json_ld"};
  return std::ranges::count(others, name) > 0 ||
         std::ranges::any_of(families, [&](auto family) { return name.starts_with(family); });
}

std::string describe(const SourceNode& node) {
  return fmt::format("node {} ({})", node.index, node.op);
}

const std::vector<Tree>& settings(const SourceNode& node, std::string_view key) {
  static const std::vector<Tree> no_settings;
  const Tree* array = find_path(*node.json, {"configuration", std::string(key), "value"});
  return array != nullptr ? array->items : no_settings;
}

const Tree* setting(const SourceNode& node, std::string_view key) {
  const std::vector<Tree>& array = settings(node, key);
  return array.size() == 1 ? array.data() : nullptr;
}

const Tree& required_setting(const SourceNode& node, std::string_view key) {
  const Tree* value = setting(node, key);
  if (value == nullptr) {
    throw Mistake{codes::malformed, node.span,
                  fmt::format("{} needs the configuration '{}', whose 'value' is an array of one",
                              describe(node), key)};
  }
  return *value;
}

std::vector<std::int32_t> switch_cases(const SourceNode& node, Diagnostics& diagnostics) {
  std::set<std::int32_t> cases;
  for (const Tree& written : settings(node, "cases")) {
    const std::optional<std::int32_t> value = exact_int(&written);
    if (!value) {
      diagnostics.report(codes::tolerated, written.span,
                         "this is no 32-bit integer, so the switch has no cases at all");
      return {};
    }
    cases.insert(*value);
  }
  return {cases.begin(), cases.end()};
}

}  // namespace gsg::compiler::import::gltf
