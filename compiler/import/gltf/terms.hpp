#pragma once

// Expressions while they are put together, and the names and variables that they use.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include "compiler/import/gltf/values.hpp"

namespace gsg::compiler::import::gltf {

struct Term {
  /// How freely the text can be put into another expression.
  enum class Form : std::uint8_t {
    /// A name or a number, which may be repeated.
    Atom,
    /// A call, which needs no parentheses.
    Call,
    Operation,
  };

  ValueType type = ValueType::Int;
  std::string text;
  Form form = Form::Atom;
  bool is_constant = false;
  /// It reads a `math/random`, so two steps that both read it would see different values.
  bool is_random = false;
  /// What to call it, and where it is, if it becomes a node.
  std::string label;
  Span span;
};

Term constant_term(const Literal& literal, Span span);

using Operands = std::map<std::string, Term, std::less<>>;

/// Replaces each `$name` in the pattern with that operand, in parentheses if it needs them.
Term fill(ValueType type, std::string_view pattern, const Operands& operands);
/// How often the pattern has `$name`.
std::size_t count_uses(std::string_view pattern, std::string_view name);
/// One component of a term that is an atom.
Term component_of(const Term& whole, std::size_t index);

/// Hands out names that differ from one another.
class UniqueNames {
 public:
  /// The wanted name if it is free, and otherwise that with a number after it.
  std::string claim(const std::string& wanted);

 private:
  /// Each name that is taken, with the last number that was tried after it.
  std::unordered_map<std::string, std::uint32_t> taken_{{"doc", 1}, {"editor", 1}, {"<<", 1}};
};

/// A short name that needs no backticks, made from any text.
std::string identifier_from(std::string_view text);

/// The variables and data nodes of the graph that is being written. They share their names with
/// its flow nodes.
class Declarations {
 public:
  explicit Declarations(Span span);

  std::string claim(const std::string& wanted) { return names_.claim(wanted); }
  Term add_variable(const std::string& wanted, const Literal& initial, Span span);

  /// A variable of the translation's own, which is declared when it is first asked for.
  Term state(const std::string& owner, const std::string& role, const Literal& initial, Span span);
  /// The same for a list. It gives the name.
  std::string list_state(const std::string& owner, const std::string& role, Tree declaration);

  bool has_state(const std::string& owner, const std::string& role) const {
    return states_.contains({owner, role});
  }

  /// An atom with the term's value, which is a new `Expression` node unless it was one.
  Term named(Term term);

  Tree variables;
  Tree data_nodes;

 private:
  UniqueNames names_;
  std::map<std::pair<std::string, std::string>, std::string> states_;
};

/// Declares a list that starts with `items` and has room for `capacity`.
Tree list_declaration(std::string_view item_type, std::size_t capacity, Tree items);

}  // namespace gsg::compiler::import::gltf
