#include "compiler/syntax/scanning.hpp"

#include <algorithm>

#include "compiler/base/utf8.hpp"

namespace gsg::compiler::read {
namespace {

/// The source bytes of the escape that starts with `\` and `letter`, and stands for `decoded`.
std::size_t escape_bytes(char letter, utf8::CodePoint decoded) {
  switch (letter) {
    case 'x':
      return 4;
    case 'u':
      return decoded.value > 0xFFFF ? 12 : 6;
    case 'U':
      return 10;
    default:
      return 2;
  }
}

std::size_t first_content_byte(std::string_view text, std::size_t start) {
  if (is_one_of(text[start], "|>")) {
    return skip_until(text, start, "\n") + 1;
  }
  return is_one_of(text[start], "\"'") ? start + 1 : start;
}

}  // namespace

std::size_t skip_over(std::string_view text, std::size_t from, std::string_view set) {
  return std::min(text.find_first_not_of(set, from), text.size());
}

std::size_t skip_until(std::string_view text, std::size_t from, std::string_view set) {
  return std::min(text.find_first_of(set, from), text.size());
}

std::size_t skip_comments_and(std::string_view text, std::size_t from, std::string_view set) {
  std::size_t at = skip_over(text, from, set);
  while (at < text.size() && text[at] == '#') {
    at = skip_over(text, skip_until(text, at, "\n"), set);
  }
  return at;
}

std::optional<std::size_t> end_of_quoted(std::string_view text, std::size_t quote) {
  const char mark = text[quote];
  for (std::size_t at = quote + 1; at < text.size(); ++at) {
    const bool escapes_next = mark == '"' ? text[at] == '\\' : text.substr(at, 2) == "''";
    if (escapes_next) {
      ++at;
    } else if (text[at] == mark) {
      return at + 1;
    }
  }
  return std::nullopt;
}

std::size_t locate_in_scalar(std::string_view text, std::size_t start, std::string_view value,
                             std::size_t offset) {
  if (start >= text.size()) {
    return text.size();
  }
  if (!is_one_of(text[start], "|>\"'") && offset < value.size() &&
      text.substr(start).starts_with(value.substr(0, offset + 1))) {
    return start + offset;
  }
  // The source and the value are walked together. They differ only by escapes, and by the
  // whitespace that folding and indentation take out.
  const char style = text[start];
  std::size_t at = first_content_byte(text, start);
  std::size_t done = 0;
  while (at < text.size() && done < value.size()) {
    // A part of a quoted scalar has escapes too, though it does not start with the quote.
    const bool may_escape = style == '"' || text[at] != value[done];
    const bool is_escape = may_escape && text[at] == '\\' && at + 1 < text.size();
    const bool matches = text[at] == value[done] || (text[at] == '\n' && value[done] == ' ');
    if (is_escape && is_one_of(text[at + 1], "\r\n")) {
      at = skip_over(text, at + 1, whitespace);
    } else if (!matches && is_one_of(text[at], whitespace)) {
      ++at;
    } else if (done >= offset || !(matches || is_escape)) {
      break;
    } else if (is_escape) {
      const auto decoded = utf8::decode(value.substr(done)).value_or(utf8::CodePoint{});
      at += escape_bytes(text[at + 1], decoded);
      done += decoded.bytes;
    } else {
      const bool is_doubled = text.substr(at).starts_with("''") &&
                              (style == '\'' || !value.substr(done).starts_with("''"));
      at += is_doubled ? 2 : 1;
      ++done;
    }
  }
  return std::min(at, text.size());
}

}  // namespace gsg::compiler::read
