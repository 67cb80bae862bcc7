#pragma once

// What a field takes, whether the language, a system, a function or another graph declares it.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/ide/outline/things.hpp"
#include "compiler/language/functions/library.hpp"
#include "compiler/language/nodes/built_in_nodes.hpp"
#include "gsg/keys.hpp"

namespace gsg::compiler::outlining {

enum class Control : std::uint8_t {
  Checkbox,
  Integer,
  Number,
  Text,
  Choice,
  Vector,
  Colour,
  Names,
  Expression,
};

/// The `Port` of the page's protocol.
struct FieldPort {
  std::string name;
  std::string title;
  std::string doc;
  Control control = Control::Expression;
  std::optional<Type> type;
  std::vector<std::string> choices;
  std::optional<double> min;
  std::optional<double> max;
  std::optional<Tree> default_value;
  bool required = false;
  bool literal_only = false;
  bool connection_only = false;
  bool multi = false;
  /// Its index among the outline's `ports`, once it is there.
  std::size_t number = 0;
};

/// The names that a port can choose from in one graph.
struct Choices {
  std::vector<std::string> events;
  std::vector<std::string> variables;
  std::vector<std::string> graphs;
  std::vector<std::string> exits;
  std::vector<std::string> behaviours;
};

FieldPort port_of_type(std::string name, const std::optional<Type>& type, const System& system);
FieldPort port_of(const Port& declared, const System& system);
FieldPort port_of(const BuiltInPort& built_in, const Choices& choices, const System& system);
FieldPort port_of(const library::Parameter& parameter, const System& system);
/// An input of a used graph, with the default that `inputs` gives it there.
FieldPort port_of(const Variable& input, const Tree& graph, const System& system);
/// Nothing for a key that holds more than a value, such as `states` or `enter`.
std::optional<FieldPort> port_of(const KeyDefinition& key, const Choices& choices,
                                 const System& system);
/// The key `doc`, which any mapping may have.
FieldPort doc_port();

Json port_json(const FieldPort& port, const System& system);

/// The value that a declaration starts with, however briefly that is written, or null.
const Tree* default_of_variable(const Tree& declaration);

}  // namespace gsg::compiler::outlining
