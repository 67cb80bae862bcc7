#pragma once

// Constructors for the Trees that importers make. Each span is the part of the original file that
// the value stands for.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::import {

/// A name, number, expression or step.
Tree plain(std::string text, Span span);
/// Text that stays text, even if it looks like a number or a name.
Tree quoted(std::string text, Span span);
Tree list(Span span, std::vector<Tree> items = {});
Tree mapping(Span span);
/// A mapping that starts with `type: TYPE`.
Tree node_of_type(std::string type, Span span);
/// A capacity or the length of a queue, which the compiler may raise.
Tree at_least(std::size_t count, Span span);

/// Appends a key that the mapping doesn't have yet, and gives the value in its new place.
Tree& add(Tree& mapping, std::string key, Tree value);
/// The same, unless the value is a list or mapping with nothing in it.
void add_unless_empty(Tree& mapping, std::string key, Tree value);

/// A float in the shortest form that reads back the same, and never as an int: `1.0`, `inf`.
std::string float_literal(double value);
/// A name as an expression spells it: in backticks unless it is an identifier.
std::string name_in_expression(std::string_view name);
/// A string as an expression spells it, in single quotes.
std::string string_in_expression(std::string_view text);
/// Doubles the braces, so that an input of type string finds no holes in the text.
std::string without_holes(std::string_view text);

}  // namespace gsg::compiler::import
