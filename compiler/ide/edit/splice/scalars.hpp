#pragma once

// Spelling the scalars and keys that an edit has made.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/ide/edit/splice/piece.hpp"

namespace gsg::compiler::ide::edit {

/// A scalar on one line of YAML, or of JSON after `fit_to_json`.
std::string spell_on_one_line(const Piece& scalar, bool in_brackets);

/// Text of several lines, as `|` or `>` and the lines under it.
struct BlockText {
  std::string header;
  /// Each begins with `new_line`.
  std::string lines;
};

/// Nothing for text that is better in quotes, such as one line.
std::optional<BlockText> spell_as_block(const Piece& scalar, std::size_t column);

/// Gives each new scalar a form that JSON has: `.5` becomes `0.5`, and a name gets quotes.
void fit_to_json(Piece& piece);

}  // namespace gsg::compiler::ide::edit
