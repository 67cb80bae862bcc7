#pragma once

// While an author types, a file is often no valid YAML or JSON. Blanking the lines that are at
// fault leaves the rest readable, with every offset as it was.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "gsg/sources.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::naming {

struct Parse {
  /// Its spans are in file 0.
  std::optional<Tree> tree;
  /// Without a tree, the start of the line that was reported.
  std::size_t mistake = 0;
};

/// `path` only says which format the text is in.
Parse parse_text(const std::string& path, const std::string& text);

std::size_t start_of_line(std::string_view text, std::size_t offset);
/// Before its line ending.
std::size_t end_of_line(std::string_view text, std::size_t offset);
/// The letters, digits and underscores around an offset.
std::string_view word_at(std::string_view text, std::size_t offset);
std::string with_blank_line(std::string text, std::size_t offset);

/// The text has no byte order mark. It is given as it is if blanking a few lines doesn't help.
std::string mend(const std::string& path, const std::string& text);

/// Gives the text of one file, mended, and without a byte order mark.
FileReader reading_mended(const std::string& path, const FileReader& reader);
/// Gives `text` for one file.
FileReader reading_as(const std::string& path, std::string text, const FileReader& reader);
/// Without a byte order mark. It is empty if the file can't be read.
std::string text_of_file(const std::string& path, const FileReader& reader);

}  // namespace gsg::compiler::naming
