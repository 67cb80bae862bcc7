#include "compiler/syntax/quoting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/syntax/scalars.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::read {

bool is_control_character(char c) {
  return static_cast<unsigned char>(c) < ' ' || c == '\x7F';
}

bool can_be_plain(std::string_view text) {
  const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (text.empty() || text == "-" || text == "<<" || text.starts_with("- ") ||
      text.starts_with("---") || text.starts_with("...") || is_word(text, "null")) {
    return false;
  }
  // The reader takes a no-break space before a value for a mistake in pasting.
  if (has("\u00A0") || has("\u2007") || has("\u202F")) {
    return false;
  }
  return !is_one_of(text.front(), " ?:,[]{}#&*!|>'\"%@`~") && text.back() != ' ' &&
         text.back() != ':' && !has(": ") && !has(" #") &&
         std::ranges::none_of(text, is_control_character);
}

bool can_be_plain_in_brackets(std::string_view text) {
  return text.find_first_of(",[]{}?:") == std::string_view::npos &&
         std::ranges::count(text, '(') == std::ranges::count(text, ')');
}

std::string in_double_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '\n' || c == '\t') {
      result += c == '\n' ? "\\n" : "\\t";
    } else if (is_control_character(c)) {
      result += fmt::format("\\u{:04X}", static_cast<unsigned char>(c));
    } else {
      result += c == '"' || c == '\\' ? "\\" : "";
      result += c;
    }
  }
  return result + '"';
}

}  // namespace gsg::compiler::read
