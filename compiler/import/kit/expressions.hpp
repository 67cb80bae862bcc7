#pragma once

// Writing the text of expressions, and the names in them. The functions that join expressions add
// parentheses by the parser's own table of operators.

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/expression/operators.hpp"

namespace gsg::compiler::import {

using expression::Tightness;

/// An importer derives from this to keep what its own format knows of a value, such as its type.
struct ExpressionText {
  std::string text;
  /// That of the outermost operator.
  Tightness tightness = Tightness::Atom;
};

/// `symbol` is one of our binary operators. Move `left` in, to keep a long chain linear.
ExpressionText infix(ExpressionText left, std::string_view symbol, ExpressionText right);
/// `symbol` is "not" or "-".
ExpressionText prefix(std::string_view symbol, ExpressionText operand);
ExpressionText call_of(std::string_view function, const std::vector<std::string>& arguments);

/// Replaces each `$name` in a pattern such as "(1 - $t) * $a" with the operand of that name. An
/// operand that has an operator of its own gets parentheses, unless it is a whole argument. The
/// pattern must have one space on each side of a binary operator, and no string literals.
ExpressionText fill_pattern(
    std::string_view pattern,
    const std::function<const ExpressionText&(std::string_view name)>& operand_named);
/// How often the pattern has `$name`.
std::size_t count_uses(std::string_view pattern, std::string_view name);

/// A float in the shortest form that reads back the same, and never as an int: `1.0`, `inf`.
std::string float_literal(double value);
/// A name as an expression spells it: in backticks unless it is an identifier.
std::string name_in_expression(std::string_view name);
/// A string as an expression spells it, in single quotes.
std::string string_in_expression(std::string_view text);
/// Doubles the braces, so that an input of type string finds no holes in the text.
std::string without_holes(std::string_view text);

/// Hands out names that differ from one another, and from the keys that any mapping reserves.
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

}  // namespace gsg::compiler::import
