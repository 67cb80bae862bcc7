#include "compiler/ide/edit/splice/scalars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/ide/edit/splice/margins.hpp"
#include "compiler/import/kit/expressions.hpp"
#include "compiler/syntax/quoting.hpp"
#include "compiler/syntax/scalars.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::ide::edit {
namespace {

std::string in_single_quotes(std::string_view text) {
  std::string result = "'";
  for (const char c : text) {
    result.append(c == '\'' ? 2 : 1, c);
  }
  return result + '\'';
}

/// Breaks at single spaces, which reading folds back.
std::string folded_lines(std::string_view text, std::size_t column) {
  const std::size_t room = std::max<std::size_t>(100 - std::min<std::size_t>(column, 100), 40);
  std::string lines;
  while (!text.empty()) {
    std::size_t end = text.size() > room ? text.rfind(' ', room) : nowhere;
    if (end == nowhere || text[end - 1] == ' ' || text[end + 1] == ' ') {
      end = text.size();
    }
    lines.append(new_line).append(column, ' ').append(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

bool is_json_number(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t start = text.starts_with('-') ? 1 : 0;
  const std::size_t end = read::skip_over(text, start, digits);
  const bool has_bare_point =
      text.substr(end, 1) == "." && read::skip_over(text, end + 1, digits) == end + 1;
  return end > start && (text[start] != '0' || end == start + 1) && !has_bare_point &&
         text.find_first_of("xX") == std::string_view::npos;
}

}  // namespace

std::string spell_on_one_line(const Piece& scalar, bool in_brackets) {
  const std::string& text = scalar.text;
  if (scalar.is_null()) {
    return "null";
  }
  const char liked = scalar.spelling.quote;
  const bool likes_quotes = (liked == '"' || liked == '\'') && !looks_typed(text);
  if (!scalar.quoted && !likes_quotes && read::can_be_plain(text) &&
      (!in_brackets || read::can_be_plain_in_brackets(text))) {
    return text;
  }
  const bool spares_escapes =
      text.find_first_of("\"\\") != std::string::npos && text.find('\'') == std::string::npos;
  if ((liked == '\'' || (liked != '"' && spares_escapes)) &&
      std::ranges::none_of(text, read::is_control_character)) {
    return in_single_quotes(text);
  }
  return read::in_double_quotes(text);
}

std::optional<BlockText> spell_as_block(const Piece& scalar, std::size_t column) {
  std::string_view text = scalar.text;
  const bool ends_line = text.ends_with('\n');
  text.remove_suffix(ends_line ? 1 : 0);
  const bool has_lines = text.find('\n') != std::string_view::npos;
  const auto needs_escape = [](char c) { return c != '\n' && read::is_control_character(c); };
  if (!scalar.is_scalar() || text.empty() || read::is_one_of(text.front(), " \n") ||
      read::is_one_of(text.back(), " \n") || std::ranges::any_of(text, needs_escape)) {
    return std::nullopt;
  }
  const std::string chomping = ends_line ? "" : "-";
  if (!has_lines && scalar.spelling.quote == '>' && text.find(' ') != std::string_view::npos) {
    return BlockText{">" + chomping, folded_lines(text, column)};
  }
  if ((!has_lines && !ends_line) || scalar.spelling.quote == '"') {
    return std::nullopt;
  }
  std::string lines = fmt::format("{}{}", new_line, text);
  std::ranges::replace(lines, '\n', new_line.front());
  return BlockText{"|" + chomping, shifted(lines, 0, column)};
}

void fit_to_json(Piece& piece) {
  for (Piece& member : piece.members) {
    fit_to_json(member);
  }
  if (!piece.is_scalar() || piece.spelling.style != Style::New) {
    return;
  }
  piece.spelling.quote = '"';
  const Tree scalar{.kind = Tree::Kind::Scalar, .text = piece.text};
  const std::optional<double> number = to_number(scalar);
  if (piece.quoted) {
    return;
  }
  if (read::is_word(piece.text, "true") || read::is_word(piece.text, "false")) {
    piece.text = read::is_word(piece.text, "true") ? "true" : "false";
  } else if (!number || !std::isfinite(*number)) {
    piece.quoted = true;
  } else if (!is_json_number(piece.text)) {
    const std::optional<std::int64_t> whole = to_integer(scalar);
    piece.text = whole ? std::to_string(*whole) : import::float_literal(*number);
  }
}

}  // namespace gsg::compiler::ide::edit
