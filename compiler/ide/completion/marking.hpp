#pragma once

// Completion writes a mark at the cursor, and then looks for it in the tree. So whatever YAML or
// JSON makes of the place is what counts, and no second parser is needed.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "gsg/tree.hpp"

namespace gsg::compiler::naming {

/// It reads as part of a name, in a key and in an expression.
inline constexpr std::string_view cursor_mark = "__cursor__";

struct Marked {
  std::string text;
  /// Its spans are in file 0.
  Tree tree;
  /// The cursor was outside the quotes that JSON needs.
  bool lacked_quotes = false;
};

/// Adds the mark, and whatever else the author has not typed yet for the text to be read: a colon,
/// a comma, or closing quotes and brackets. Nothing if that is not enough.
std::optional<Marked> mark_cursor(const std::string& path, const std::string& text,
                                  std::size_t cursor);

}  // namespace gsg::compiler::naming
