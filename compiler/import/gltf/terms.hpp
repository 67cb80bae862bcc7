#pragma once

// Expressions while they are put together, and the names and variables that they use.

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "compiler/import/gltf/values.hpp"
#include "compiler/import/kit/expressions.hpp"

namespace gsg::compiler::import::gltf {

/// The expression for a socket's value.
struct SocketTerm : ExpressionText {
  SocketType type = SocketType::Int;
  /// The name and the place that it gets if it becomes a node of its own.
  std::string label;
  Span span;
  bool is_constant = false;
  /// It reads a `math/random`, so two steps that both read it would see different values.
  bool is_random = false;
};

SocketTerm constant_term(const Literal& literal, Span span);

using Operands = std::map<std::string, SocketTerm, std::less<>>;

/// As `fill_pattern`. The result is random if an operand is, and has the last one's label and span.
SocketTerm fill(SocketType type, std::string_view pattern, const Operands& operands);
/// One component of a term that is an atom.
SocketTerm component_of(const SocketTerm& whole, std::size_t index);

/// The variables and data nodes of the graph that is being written. They share their names with
/// its flow nodes.
class Declarations {
 public:
  explicit Declarations(Span span);

  std::string claim(const std::string& wanted) { return names_.claim(wanted); }
  SocketTerm add_variable(const std::string& wanted, const Literal& initial, Span span);

  /// A variable of the translation's own, which is declared when it is first asked for.
  SocketTerm state(const std::string& owner, const std::string& role, const Literal& initial,
                   Span span);
  /// The same for a list. It gives the name.
  std::string list_state(const std::string& owner, const std::string& role, Tree declaration);

  bool has_state(const std::string& owner, const std::string& role) const {
    return states_.contains({owner, role});
  }

  /// Gives a term that is cheap to repeat. Unless it is a name or a number already, the expression
  /// moves into a new `Expression` node, and this gives that node's name.
  SocketTerm named(SocketTerm term);

  Tree variables;
  Tree data_nodes;

 private:
  UniqueNames names_;
  std::map<std::pair<std::string, std::string>, std::string> states_;
};

}  // namespace gsg::compiler::import::gltf
