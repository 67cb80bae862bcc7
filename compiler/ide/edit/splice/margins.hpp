#pragma once

// Runs of comments and blank lines, as the margins of a piece hold them.

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler/ide/edit/splice/piece.hpp"

namespace gsg::compiler::ide::edit {

/// In a margin, this stands for the file's own line ending.
inline constexpr std::string_view new_line = "\v";

inline bool has_comment(std::string_view margin) {
  return margin.find('#') != std::string_view::npos;
}

/// Moves each line that is not empty from the column `from` to the column `to`. With
/// `skips_first`, the text begins in the middle of a line.
std::string shifted(std::string_view lines, std::size_t from, std::size_t to,
                    bool skips_first = false, char space = ' ');

/// Each comment in the text, on a line of its own in that column.
std::string comments_as_lines(std::string_view text, std::size_t column);

/// Adds the comments of `other`. If both have one beside them, that of `other` goes above.
void add_margins(Margins& margins, const Margins& other);

}  // namespace gsg::compiler::ide::edit
