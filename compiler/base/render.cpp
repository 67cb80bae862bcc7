#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/utf8.hpp"
#include "gsg/diagnostics.hpp"

namespace gsg::compiler {
namespace {

/// What is printed for one code point.
struct Glyph {
  std::string text;
  std::size_t cells = 0;
};

/// These would move the cursor, change colours or reorder the line.
bool commands_terminal(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) ||
         (c >= 0x2066 && c <= 0x2069);
}

Glyph glyph_of(char32_t code_point, std::string_view bytes) {
  if (code_point == '\t') {
    return {"    ", 4};
  }
  if (code_point == '\n') {
    return {"\\n", 2};
  }
  if (commands_terminal(code_point)) {
    const std::string escape = fmt::format("\\u{:04X}", static_cast<unsigned>(code_point));
    return {escape, escape.size()};
  }
  return {std::string(bytes), utf8::cell_width(code_point)};
}

std::vector<Glyph> glyphs_of(std::string_view text) {
  std::vector<Glyph> glyphs;
  while (!text.empty()) {
    const auto code_point = utf8::decode(text);
    const std::size_t bytes = code_point ? code_point->bytes : 1;
    glyphs.push_back(code_point ? glyph_of(code_point->value, text.substr(0, bytes))
                                : Glyph{std::string(utf8::replacement), 1});
    text.remove_prefix(bytes);
  }
  return glyphs;
}

std::string caret_line(const Diagnostic& diagnostic) {
  const std::vector<Glyph> glyphs = glyphs_of(diagnostic.source_line);
  const std::size_t first = diagnostic.position.column - 1 - diagnostic.columns_cut;
  std::size_t indent = 0;
  std::size_t marked = 0;
  for (std::size_t i = 0; i < std::min(glyphs.size(), first + diagnostic.length); ++i) {
    (i < first ? indent : marked) += glyphs[i].cells;
  }
  return std::string(indent, ' ') + '^' + std::string(std::max<std::size_t>(marked, 1) - 1, '~');
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  for (const Glyph& glyph : glyphs_of(text)) {
    safe += glyph.text;
  }
  return safe;
}

std::string render(const Diagnostic& diagnostic, bool colour) {
  const bool is_error = diagnostic.code.severity == Severity::Error;
  const auto paint = [&](const std::string& text) {
    return colour ? fmt::format("\x1b[1;{}m{}\x1b[0m", is_error ? 31 : 33, text) : text;
  };
  const auto [line, column] = diagnostic.position;

  std::string text = printable(diagnostic.file);
  if (line > 0) {
    text += fmt::format(":{}:{}", line, column);
  }
  text += text.empty() ? "" : ": ";
  text += paint(fmt::format("{} G{:03}", is_error ? "error" : "warning", diagnostic.code.number));
  text += fmt::format(": {}\n", printable(diagnostic.message));
  if (line > 0 && !diagnostic.source_line.empty()) {
    const std::string number = fmt::format("{:>5}", line);
    text += fmt::format("{} | {}\n", number, printable(diagnostic.source_line));
    text += fmt::format("{:{}} | {}\n", "", number.size(), paint(caret_line(diagnostic)));
  }
  return text;
}

}  // namespace gsg::compiler
