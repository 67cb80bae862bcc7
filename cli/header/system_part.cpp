#include "cli/header/system_part.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>
#include <vector>

#include "cli/header/macros.hpp"
#include "cli/header/spelling.hpp"

namespace gsg::cli::header {
namespace {

struct Method {
  std::string result;
  std::vector<std::string> parameters{"gsg::Call& call"};
  std::vector<std::string> arguments{"call"};
};

/// A data node's only output is its result, unless the method would return a view of its own items.
bool returns_output(const gsg_node_info& node) {
  return node.kind <= GSG_NODE_QUERY && node.own.outputs.count == 1 &&
         node.own.outputs.at[0].type->item == nullptr;
}

std::string result_of(const gsg_node_info& node, gsg_topology topology, const Types& types) {
  if (!returns_output(node)) {
    return node.kind == GSG_NODE_ACTION || node.kind == GSG_NODE_LATENT ? "gsg::Answer" : "void";
  }
  const gsg_type& type = *node.own.outputs.at[0].type;
  const bool is_text = type.kind == GSG_STRING || type.kind == GSG_TEXT;
  const std::string owned = is_text ? "std::string" : types.spell(type);
  return topology == GSG_DATAFLOW ? fmt::format("std::optional<{}>", owned) : owned;
}

Method method_for(const gsg_node_info& node, gsg_topology topology, const Types& types) {
  std::vector<std::string> names;
  std::vector<std::string> spelled;
  for (const gsg_port& input : std::span(node.own.inputs.at, node.own.inputs.count)) {
    const std::string type = types.spell(*input.type);
    names.emplace_back(input.name);
    spelled.push_back(input.optional ? fmt::format("std::optional<{}>", type) : type);
  }
  const std::uint32_t outs = returns_output(node) ? 0 : node.own.outputs.count;
  for (const gsg_port& output : std::span(node.own.outputs.at, outs)) {
    names.emplace_back(output.name);
    spelled.push_back(fmt::format("gsg::Out<{}>", types.spell(*output.type)));
  }
  Method method{result_of(node, topology, types)};
  const std::vector<std::string> words = identifiers(names, {"call"});
  for (std::size_t i = 0; i < words.size(); ++i) {
    method.parameters.push_back(spelled[i] + ' ' + words[i]);
    method.arguments.push_back(words[i]);
  }
  return method;
}

/// A method that has a second spelling can be overridden under either, so neither is pure.
std::string declare_method(const Method& method, const std::string& word,
                           const std::string& second) {
  const std::string parameters = fmt::to_string(fmt::join(method.parameters, ", "));
  if (second.empty()) {
    return fmt::format("  virtual {} {}({}) = 0;\n", method.result, word, parameters);
  }
  const std::string_view nothing = method.result == "void"          ? ""
                                   : method.result == "gsg::Answer" ? " gsg::done"
                                                                    : " {}";
  return fmt::format(
      "  virtual {0} {1}({3}) {{ return this->{2}({4}); }}\n"
      "  virtual {0} {2}([[maybe_unused]] {5}) {{ call.fail(); return{6}; }}\n",
      method.result, word, second, parameters, fmt::join(method.arguments, ", "),
      fmt::join(method.parameters, ", [[maybe_unused]] "), nothing);
}

std::string write_nodes_class(const gsg_program_info& info, const std::vector<std::string>& words,
                              const ExtraInputs& extras, const Types& types) {
  const std::vector<std::string> seconds = second_spellings(words);
  std::string methods;
  std::string bindings;
  for (std::size_t i = 0; i < words.size(); ++i) {
    gsg_node_info node = info.nodes[i];
    const auto extra = extras.find(node.own.name);
    node.own.inputs.count -= extra != extras.end() ? extra->second : 0;
    const Method method = method_for(node, info.topology, types);
    const std::string parameters = fmt::to_string(fmt::join(method.parameters, ", "));
    methods += declare_method(method, words[i], seconds[i]);
    bindings += fmt::format(
        "    host.bind({}, [this]({}) {{\n      return this->{}({});\n    }});\n",
        literal(info.nodes[i].own.name), parameters, words[i], fmt::join(method.arguments, ", "));
  }
  return fmt::format(R"(/// The system's host nodes, for the game to implement.
class Nodes {{
 public:
  virtual ~Nodes() = default;

{}
  /// This object must outlive the programs that are loaded with that host.
  void bind_to([[maybe_unused]] gsg::Host& host) {{
{}  }}
}};
)",
                     methods, bindings);
}

std::string write_numbered(const std::string& node, const std::string& second_node,
                           std::string_view type, gsg_names names) {
  const std::vector<std::string> words = identifiers(names_in(names));
  const std::vector<std::string> seconds = second_spellings(words);
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const std::string& word : {words[i], seconds[i]}) {
      text += word.empty() ? "" : fmt::format("inline constexpr {} {}{{{}}};\n", type, word, i);
    }
  }
  if (text.empty()) {
    return text;
  }
  text = fmt::format("namespace {} {{\n{}}}\n", node, text);
  return second_node.empty() ? text
                             : fmt::format("{}namespace {} = {};\n", text, second_node, node);
}

}  // namespace

std::string write_system_part(const gsg_program_info& info, const ExtraInputs& extras,
                              Types& types) {
  const std::span nodes(info.nodes, info.node_count);
  std::vector<std::string> names;
  std::vector<gsg_ports> ports;
  for (const gsg_node_info& node : nodes) {
    names.emplace_back(node.own.name);
    ports.insert(ports.end(), {node.own.inputs, node.own.outputs});
    for (const gsg_port_set& item : std::span(node.multiports, node.multiport_count)) {
      ports.insert(ports.end(), {item.inputs, item.outputs});
    }
  }
  const Types::ShortNames defined = types.define(ports);
  const std::vector<std::string> words = identifiers(names, {"Nodes", "bind_to"});
  const std::vector<std::string> seconds = second_spellings(words);
  std::string triggers;
  std::string pins;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    triggers += write_numbered(words[i], seconds[i], "gsg::Trigger", nodes[i].own.triggers);
    pins += write_numbered(words[i], seconds[i], "std::uint32_t", nodes[i].pins);
  }
  return fmt::format(
      "namespace enums {{\n{}}}\n\nnamespace structs {{\n{}}}\n\n"
      "namespace triggers {{\n{}}}\n\nnamespace pins {{\n{}}}\n\n{}",
      defined.enums, defined.structs, triggers, pins,
      write_nodes_class(info, words, extras, types));
}

}  // namespace gsg::cli::header
