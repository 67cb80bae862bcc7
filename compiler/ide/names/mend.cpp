#include "compiler/ide/names/mend.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/analysis/expression/tokens.hpp"
#include "gsg/import.hpp"

namespace gsg::compiler::naming {
namespace {

/// The start of the nearest line before this one that is not blank, or of this one.
std::size_t line_before(std::string_view text, std::size_t line) {
  const std::size_t last = text.substr(0, line).find_last_not_of(" \t\r\n");
  return last == std::string_view::npos ? line : start_of_line(text, last);
}

/// A parser notices a bracket that is not closed, or a missing colon, only on a later line. So this
/// looks for the line without which it gets furthest.
std::optional<std::string> blank_one_line(const std::string& path, const std::string& text,
                                          Parse& parse) {
  constexpr int lines_tried = 3;
  std::optional<std::string> best;
  std::size_t line = parse.mistake;
  for (int tried = 0; tried < lines_tried && !parse.tree; ++tried) {
    std::string blanked = with_blank_line(text, line);
    Parse attempt = parse_text(path, blanked);
    if (attempt.tree || attempt.mistake > parse.mistake) {
      parse = std::move(attempt);
      best = std::move(blanked);
    }
    line = line_before(text, line);
  }
  return best;
}

}  // namespace

Parse parse_text(const std::string& path, const std::string& text) {
  Sources sources([&](const std::string& /*path*/) { return text; });
  Diagnostics diagnostics(sources);
  Parse parse{read_tree(sources, sources.open(path).value(), diagnostics)};
  if (!parse.tree) {
    const std::uint32_t line = diagnostics.sorted().front().position.line;
    parse.mistake = sources.files().front().line_starts.at(std::max(line, 1U) - 1);
  }
  return parse;
}

std::size_t start_of_line(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

std::size_t end_of_line(std::string_view text, std::size_t offset) {
  return std::min(text.find_first_of("\r\n", offset), text.size());
}

std::string_view word_at(std::string_view text, std::size_t offset) {
  std::size_t start = std::min(offset, text.size());
  std::size_t end = start;
  while (start > 0 && expression::is_name_byte(text[start - 1])) {
    --start;
  }
  while (end < text.size() && expression::is_name_byte(text[end])) {
    ++end;
  }
  return text.substr(start, end - start);
}

std::string with_blank_line(std::string text, std::size_t offset) {
  const std::size_t start = start_of_line(text, offset);
  const std::size_t length = end_of_line(text, start) - start;
  return std::move(text.replace(start, length, length, ' '));
}

std::string mend(const std::string& path, const std::string& text) {
  constexpr int most_lines = 5;
  std::optional<std::string> mended = text;
  Parse parse = parse_text(path, text);
  for (int lines = 0; lines < most_lines && mended && !parse.tree; ++lines) {
    mended = blank_one_line(path, *mended, parse);
  }
  return parse.tree ? *mended : text;
}

FileReader reading_mended(const std::string& path, const FileReader& reader) {
  return is_importable(path) ? reader
                             : reading_as(path, mend(path, text_of_file(path, reader)), reader);
}

FileReader reading_as(const std::string& path, std::string text, const FileReader& reader) {
  return [own = std::filesystem::path(path).lexically_normal(), text = std::move(text),
          reader](const std::string& asked) {
    return std::filesystem::path(asked).lexically_normal() == own ? text : reader(asked);
  };
}

std::string text_of_file(const std::string& path, const FileReader& reader) {
  Sources sources(reader);
  return sources.open(path) ? sources.files().front().text : "";
}

}  // namespace gsg::compiler::naming
