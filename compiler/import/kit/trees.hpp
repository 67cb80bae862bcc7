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
/// A single item stands alone, and any other number of them make a list.
Tree one_or_list(Span span, std::vector<Tree> items);
Tree mapping(Span span);
/// A mapping that starts with `type: TYPE`.
Tree node_of_type(std::string type, Span span);
/// Writes `{at_least: COUNT}`, for a capacity or a queue's length that the compiler may raise.
Tree at_least(std::size_t count, Span span);
/// Declares a list variable that starts with `items` and has room for `capacity`.
Tree list_declaration(std::string_view item_type, std::size_t capacity, Tree items);

/// Appends a key that the mapping doesn't have yet, and gives the value in its new place.
Tree& add(Tree& mapping, std::string key, Tree value);
/// The same, unless the value is a list or mapping with nothing in it.
void add_unless_empty(Tree& mapping, std::string key, Tree value);

}  // namespace gsg::compiler::import
