#pragma once

// An input as it is written, before its names mean anything.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/language/type.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::expression {

/// An index into `Parsed::terms`.
using TermId = std::uint32_t;

enum class TermKind : std::uint8_t {
  Bool,
  Int,
  Real,
  String,
  Name,
  /// `operand.text`.
  Member,
  /// `text(operands)`.
  Call,
  /// The library function `text`, written as a node. An input that is left out is `none`.
  FunctionNode,
  /// The library function `text`, written as an operator or an index.
  Operator,
  /// `in_state(text)`.
  InState,
  /// `[a, b]`, in YAML or within an expression.
  List,
  /// `text = operand` among a call's arguments, or an entry of a Mapping.
  Named,
  /// A YAML mapping, or `{}`, whose operands are Named.
  Mapping,
  /// `text in operand`, as a call's first argument.
  Binding,
  /// Text with holes, whose operands are shown one after another.
  Text,
  /// A hole that chooses a wording. `text` is "plural", "selectordinal" or "select", and `number`
  /// is its `offset:`. The operands are its value, and then a Case for each wording.
  Choice,
  /// `text {operand}`.
  Case,
  /// The `#` in a case of a plural.
  Count,
};

struct Term {
  TermKind kind = TermKind::Int;
  std::string text;
  double number = 0;
  /// Each is lower than this term's own id.
  std::vector<TermId> operands;
  /// All of it, and only its name or operator.
  Span span;
  Span head;
};

/// Unquoted text that could also be read as an expression, which is an error if its names exist.
struct AmbiguousText {
  std::string text;
  Span span;
  std::vector<Term> terms;
};

struct Parsed {
  /// The last is the whole input. There are none if an error was reported.
  std::vector<Term> terms;
  std::vector<AmbiguousText> ambiguous;

  bool failed() const { return terms.empty(); }
};

/// `target = value`, where `operation` is empty, or `target += value`, where it is "add".
struct ParsedAssignment {
  /// Holds the terms of both sides.
  Parsed parsed;
  TermId target = none;
  TermId value = none;
  std::string operation;
  Span operation_span;
};

struct Mention {
  std::string_view name;
  Span span;
};

/// Every name that may be a variable or a node, as written. The names point into `parsed`.
std::vector<Mention> mentions(const Parsed& parsed);

/// Whether a step is meant as an assignment, rather than as a node's id or pin.
bool is_assignment(std::string_view step);
/// Whether it begins as a call of a function does.
bool is_call(std::string_view step);
/// The name that the step `let name = value` gives; empty for any other step.
std::string name_of_let(std::string_view step);

class Parser {
 public:
  Parser(const Sources& sources, Diagnostics& diagnostics)
      : sources_(&sources), diagnostics_(&diagnostics) {}

  /// Parses the value of a port of that type, or of no fixed type.
  Parsed input(const Tree& tree, const std::optional<Type>& type) const;

  /// Parses a whole data node, the mapping `node`, whose type is that library function. It reports
  /// unknown and missing inputs, and lets `other_keys`, such as `type`, pass.
  Parsed function_node(std::uint32_t function, const Tree& node,
                       const std::vector<std::string_view>& other_keys) const;

  ParsedAssignment assignment(const Tree& scalar) const;
  /// Parses the value of a `let`.
  Parsed let(const Tree& scalar) const;

 private:
  const Sources* sources_;
  Diagnostics* diagnostics_;
};

}  // namespace gsg::compiler::expression
