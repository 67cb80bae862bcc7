#include "cli/view/label.hpp"

#include "gsg/diagnostics.hpp"

namespace gsg::cli::view {
namespace {

constexpr std::size_t label_width = 36;
constexpr std::size_t most_label_lines = 8;

/// The bytes of the first line, which ends after a space if it can.
std::size_t first_line_size(std::string_view text) {
  std::size_t code_points = 0;
  for (std::size_t size = 0; size < text.size(); ++size) {
    if (text[size] == '\n') {
      return size + 1;
    }
    const bool starts_code_point = (static_cast<unsigned char>(text[size]) & 0xC0) != 0x80;
    if (starts_code_point && ++code_points > label_width) {
      const std::size_t space = text.rfind(' ', size);
      return space == std::string_view::npos || space == 0 ? size : space + 1;
    }
  }
  return text.size();
}

std::string escape_for_label(std::string_view line) {
  std::string escaped;
  for (const char byte : compiler::printable(line)) {
    // Graphviz reads a backslash as the start of an escape such as \N even in these labels.
    if (byte == '\\') {
      escaped += "\\\\";
    } else if (byte == '&') {
      escaped += "&amp;";
    } else if (byte == '<' || byte == '>' || byte == '"' || byte == ']') {
      escaped += "&#" + std::to_string(byte) + ';';
    } else {
      escaped += byte;
    }
    // XML can't hold U+FFFE or U+FFFF, so they become U+FFFD.
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) {
      escaped.back() = '\xBD';
    }
  }
  return escaped;
}

}  // namespace

std::string label_text(std::string_view text) {
  std::string label;
  for (std::size_t lines = 0; !text.empty(); ++lines) {
    if (lines == most_label_lines) {
      return label + " …";
    }
    const std::size_t size = first_line_size(text);
    const std::string_view line = text.substr(0, size);
    label += lines == 0 ? "" : "<br/>";
    label += escape_for_label(line.substr(0, line.find_last_not_of(" \n") + 1));
    text.remove_prefix(size);
  }
  return label.empty() ? " " : label;
}

}  // namespace gsg::cli::view
