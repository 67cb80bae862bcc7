#pragma once

// A behaviour graph as the file gives it, with every index checked.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/import/gltf/values.hpp"

namespace gsg::compiler::import::gltf {

/// A variable, or a value that an event carries.
struct NamedLiteral {
  /// Empty if the file gives none.
  std::string name;
  Span span;
  Literal initial;
};

struct CustomEvent {
  std::string id;
  Span span;
  std::vector<NamedLiteral> values;
};

struct InputSocket {
  Span span;
  /// The node whose `output` it reads. Without one it is the `constant`.
  std::optional<std::uint32_t> node;
  std::string output;
  Literal constant;
};

struct FlowLink {
  Span span;
  std::uint32_t node = 0;
  std::string pin;
};

struct SourceNode {
  std::uint32_t index = 0;
  const Tree* json = nullptr;
  const Tree* declaration = nullptr;
  Span span;
  std::string op;
  std::map<std::string, InputSocket, std::less<>> inputs;
  std::map<std::string, FlowLink, std::less<>> flows;
};

struct Behaviour {
  /// The whole file.
  const Tree* asset = nullptr;
  const Tree* json = nullptr;
  /// Nothing for a type that the specification lacks. Exporters list some that they never use.
  std::vector<std::optional<SocketType>> types;
  std::vector<NamedLiteral> variables;
  std::vector<CustomEvent> events;
  std::vector<SourceNode> nodes;
};

/// Reads the graph that the file selects. Throws a Mistake if there is none, and reports the rest.
Behaviour read_behaviour(const Tree& asset, Diagnostics& diagnostics);

/// The type with that index. Throws a Mistake if there is none, or the specification lacks it.
SocketType type_at(const Behaviour& behaviour, const Tree& index);

/// Whether a file may require the extension: we implement it, or it changes only how things look.
bool is_known_extension(std::string_view name);

/// "node 12 (math/add)".
std::string describe(const SourceNode& node);

/// The array of a configuration property; empty if there is none.
const std::vector<Tree>& settings(const SourceNode& node, std::string_view key);
/// Null unless that array has exactly one item.
const Tree* setting(const SourceNode& node, std::string_view key);
/// Throws a Mistake if it is missing.
const Tree& required_setting(const SourceNode& node, std::string_view key);
/// The `cases` of a switch, in rising order and without repeats.
std::vector<std::int32_t> switch_cases(const SourceNode& node, Diagnostics& diagnostics);

}  // namespace gsg::compiler::import::gltf
