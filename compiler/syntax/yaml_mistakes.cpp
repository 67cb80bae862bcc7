#include "compiler/syntax/yaml_mistakes.hpp"

#include <fmt/format.h>
#include <yaml-cpp/exceptions.h>

#include <algorithm>
#include <string>
#include <vector>

#include "compiler/syntax/codes.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::read {
namespace {

constexpr std::string_view split_at_comma = "YAML splits it at each comma inside [...] or {...}";

std::size_t start_of_line(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

/// A quote in the middle of unquoted text, as in "it's", opens nothing.
bool opens_quote(std::string_view text, std::size_t at) {
  if (!is_one_of(text[at], "\"'")) {
    return false;
  }
  const std::size_t before = text.substr(0, at).find_last_not_of(blanks);
  return before == std::string_view::npos || is_one_of(text[before], "\n:-,[{");
}

bool opens_comment(std::string_view text, std::size_t at) {
  return text[at] == '#' && (at == 0 || is_one_of(text[at - 1], whitespace));
}

/// Looks for a quote or bracket that was opened before the failure and is not closed properly.
std::optional<Problem> find_unclosed(std::string_view text, const ParseFailure& failure) {
  std::vector<std::size_t> brackets;
  std::size_t at = failure.open_bracket.value_or(failure.read_up_to);
  for (; at < text.size() && (at < failure.offset || !brackets.empty()); ++at) {
    if (opens_comment(text, at)) {
      at = skip_until(text, at, "\n");
    } else if (opens_quote(text, at)) {
      if (auto problem = check_quoted(text, at); problem && at <= failure.offset) {
        return problem;
      }
      at = end_of_quoted(text, at).value_or(at + 1) - 1;
    } else if (is_one_of(text[at], "[{")) {
      brackets.push_back(at);
    } else if (is_one_of(text[at], "]}") && !brackets.empty()) {
      if ((text[brackets.back()] == '[') != (text[at] == ']')) {
        break;
      }
      brackets.pop_back();
    }
  }
  std::erase_if(brackets, [&](std::size_t bracket) { return bracket > failure.offset; });
  if (brackets.empty()) {
    return std::nullopt;
  }
  const char opener = text[brackets.back()];
  return Problem{codes::unclosed, brackets.back(), 1,
                 fmt::format("this '{}' is never closed; add its '{}', or quote the value if it is "
                             "text",
                             opener, opener == '[' ? ']' : '}')};
}

/// The start of the value in which the parser failed, if a key or dash on its line leads to it.
std::optional<std::size_t> failed_value(std::string_view text, std::size_t offset) {
  const std::size_t line = start_of_line(text, offset);
  const std::string_view before = text.substr(line, offset - line);
  if (const std::size_t colon = before.rfind(": "); colon != std::string_view::npos) {
    return skip_over(text, line + colon + 1, blanks);
  }
  const std::size_t first = skip_over(text, line, blanks);
  if (first < offset && text.substr(first, 2) == "- " && text.substr(offset, 1) != ":") {
    return skip_over(text, first + 1, blanks);
  }
  return std::nullopt;
}

Problem explain_within_value(std::string_view text, std::size_t value, std::size_t offset) {
  const std::string_view so_far = text.substr(value, offset - std::min(value, offset));
  if (so_far.starts_with('[') && so_far.find(']') == std::string_view::npos) {
    // The list is still open, so the value at fault is its last item.
    value = skip_over(text, value + so_far.find_last_of("[,") + 1, blanks);
  }
  if (text.substr(value, 1) == "!") {
    return tag_at(text, value);
  }
  const bool starts_badly = value < text.size() && is_one_of(text[value], "|>&*@`%");
  const std::size_t culprit = starts_badly ? value : offset;
  const std::size_t end = std::min(offset + 1, text.size());
  if (culprit < text.size() && is_one_of(text[culprit], "|>&*@`%:?-[]{},")) {
    return needs_quotes(value, end, fmt::format("YAML gives '{}' a meaning here", text[culprit]));
  }
  return needs_quotes(value, end,
                      "YAML ends it at its closing bracket or quote; if two values are meant, put "
                      "a comma between them");
}

std::optional<Problem> explain_by_reason(std::string_view text, const ParseFailure& failure) {
  namespace reasons = YAML::ErrorMsg;
  const std::string_view reason = failure.reason;
  if (reason.starts_with(reasons::UNKNOWN_ANCHOR) && text.substr(failure.offset, 1) == "*") {
    const std::size_t end = skip_until(text, failure.offset, " \t\r\n,]}");
    return Problem{codes::bad_alias, failure.offset, end - failure.offset,
                   "no anchor of this name comes before it; if it is text, quote this value"};
  }
  if (reason.starts_with(reasons::INVALID_ESCAPE) || reason.starts_with(reasons::INVALID_HEX) ||
      reason.starts_with(reasons::INVALID_UNICODE)) {
    const std::size_t backslash = text.substr(0, failure.offset).rfind('\\');
    return Problem{codes::yaml_syntax, std::min(backslash, failure.offset), 2,
                   "YAML has no such escape; write the character itself, or use single quotes, "
                   "in which '\\' is only a backslash"};
  }
  const std::size_t line = start_of_line(text, failure.offset);
  const std::size_t tab = skip_over(text, line, " ");
  if (text.substr(tab, 1) == "\t" && !failure.open_bracket) {
    return Problem{codes::tab_indentation, tab, 1,
                   "this line is indented with a tab; YAML allows only spaces"};
  }
  return std::nullopt;
}

}  // namespace

Problem needs_quotes(std::size_t start, std::size_t end, std::string_view reason) {
  return {codes::needs_quotes, start, end - std::min(start, end),
          fmt::format("quote this value: {}", reason)};
}

Problem tag_at(std::string_view text, std::size_t offset) {
  return {codes::tag, offset, skip_until(text, offset, " \t\r\n,]}") - offset,
          "YAML reads a leading '!' as a tag; write 'not' instead, or quote this value"};
}

std::optional<Problem> check_quoted(std::string_view text, std::size_t quote) {
  const std::optional<std::size_t> end = end_of_quoted(text, quote);
  if (end) {
    const std::size_t next = skip_over(text, *end, blanks);
    if (next == text.size() || is_one_of(text[next], "\r\n#:,]}")) {
      return std::nullopt;
    }
    if (*end <= skip_until(text, quote, "\n")) {
      return needs_quotes(quote, next + 1,
                          "more follows its closing quote, so put the other kind of quotes around "
                          "all of it, or add the missing comma");
    }
  }
  return Problem{codes::unclosed, quote, 1, "this quote is never closed"};
}

std::optional<Problem> check_comment_after(std::string_view text, std::size_t end) {
  const std::size_t hash = skip_over(text, end, blanks);
  const std::size_t next = skip_over(text, hash, "#");
  if (next == hash || next == text.size() || is_one_of(text[next], whitespace)) {
    return std::nullopt;
  }
  return Problem{codes::cut_by_comment, hash, skip_until(text, hash, "\r\n") - hash,
                 "YAML drops everything from this '#'; quote this value, or put a space after the "
                 "'#' if it starts a comment"};
}

std::optional<Problem> check_split_call(std::string_view text, const Tree& plain) {
  const std::size_t comma = skip_over(text, end_of(plain.span), blanks);
  if (text.substr(comma, 1) != "," ||
      std::ranges::count(plain.text, '(') <= std::ranges::count(plain.text, ')')) {
    return std::nullopt;
  }
  // A parenthesis that nothing closes is only text, as in a sad face.
  const std::size_t closer = skip_until(text, comma, ")]}:\n");
  if (text.substr(closer, 1) != ")") {
    return std::nullopt;
  }
  return needs_quotes(plain.span.offset, closer + 1, split_at_comma);
}

std::optional<Problem> check_lone_key(const Tree& mapping) {
  const Entry& lone = mapping.entries.back();
  if (mapping.entries.size() > 1) {
    const Tree& before = mapping.entries[mapping.entries.size() - 2].value;
    if (before.is_scalar() && !before.quoted && lone.key.find(':') == std::string::npos) {
      return needs_quotes(before.span.offset, end_of(lone.key_span), split_at_comma);
    }
  }
  const bool unquoted = lone.key_span.length == lone.key.size();
  if (const std::size_t colon = lone.key.find(':'); unquoted && colon != std::string::npos) {
    return Problem{codes::yaml_syntax, lone.key_span.offset + colon, 1,
                   "put a space after this ':'"};
  }
  return std::nullopt;
}

Problem explain_failure(std::string_view text, const ParseFailure& failure) {
  if (auto problem = explain_by_reason(text, failure)) {
    return *problem;
  }
  if (auto problem = find_unclosed(text, failure)) {
    return *problem;
  }
  if (const auto value = failed_value(text, failure.offset)) {
    if (failure.reason == YAML::ErrorMsg::FLOW_END) {
      return {codes::yaml_syntax, failure.offset, 1, "this bracket closes nothing"};
    }
    return explain_within_value(text, *value, failure.offset);
  }
  const std::string_view advice =
      failure.open_bracket
          ? "look for a missing comma, and quote any value that holds one of ? : [ ] { }"
          : "check this line's indentation, and that the key before it is followed by ': '";
  return {codes::yaml_syntax, failure.offset, 1,
          fmt::format("this is not valid YAML ({}); {}", failure.reason, advice)};
}

}  // namespace gsg::compiler::read
