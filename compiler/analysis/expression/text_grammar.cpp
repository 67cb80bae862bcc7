// The part of the Grammar that reads text: its holes, and the holes that choose among wordings, as
// `{keys, plural, one {# key} other {# keys}}` does.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/analysis/expression/codes.hpp"
#include "compiler/analysis/expression/grammar.hpp"
#include "compiler/base/limits.hpp"

namespace gsg::compiler::expression {
namespace {

std::size_t skip_spaces(std::string_view text, std::size_t offset) {
  return std::min(text.find_first_not_of(" \t\r\n", offset), text.size());
}

/// The name of a case is not made of tokens, since a row may be called `old-man`.
Token scan_case_name(std::string_view text, std::size_t offset) {
  if (text[offset] == '\'' || text[offset] == '"' || text[offset] == '`') {
    return scan_token(text, offset);
  }
  const std::size_t end = std::min(text.find_first_of(" \t\r\n{}", offset), text.size());
  const std::string_view name = text.substr(offset, end - offset);
  // Translators' tools put in no-break spaces, which would become part of the name unseen.
  for (const std::string_view space : {"\xC2\xA0", "\xE2\x80\xAF", "\xE3\x80\x80"}) {
    if (const std::size_t at = name.find(space); at != std::string_view::npos) {
      return {TokenKind::Error, offset + at, space.size(),
              "this is a no-break or wide space; around the name of a case, type a plain one"};
    }
  }
  return {TokenKind::Name, offset, name.size(), std::string(name)};
}

}  // namespace

TermId Grammar::text_with_holes() {
  std::size_t offset = 0;
  return wording(offset, Within::Nothing);
}

/// Within a case, a `}` always ends it, since cases often end together.
TermId Grammar::wording(std::size_t& offset, Within within) {
  const std::string& text = scalar_->text;
  Term whole{.kind = TermKind::Text, .span = scalar_->span, .head = scalar_->span};
  // An empty head tells a piece of text from a string literal.
  Term piece{.kind = TermKind::String,
             .span = whole.span,
             .head = {whole.span.file, whole.span.offset, 0}};
  const auto end_piece = [&] {
    if (!piece.text.empty()) {
      whole.operands.push_back(add(piece));
      piece.text.clear();
    }
  };
  while (offset < text.size() && !error_ && (within == Within::Nothing || text[offset] != '}')) {
    const char letter = text[offset];
    const bool is_doubled = (letter == '{' || letter == '}') && text[offset + 1] == letter;
    if (letter == '{' && !is_doubled) {
      end_piece();
      whole.operands.push_back(hole(offset, within));
    } else if (letter == '#' && within == Within::Plural) {
      end_piece();
      const Span sign = locate(offset++, 1);
      whole.operands.push_back(add({.kind = TermKind::Count, .span = sign, .head = sign}));
    } else {
      piece.text += letter;
      offset += is_doubled ? 2 : 1;
    }
  }
  if (whole.operands.empty()) {
    return add(piece);
  }
  end_piece();
  return error_ ? none : add(std::move(whole));
}

TermId Grammar::hole(std::size_t& offset, Within within) {
  if (scalar_->text.find('}', offset) == std::string::npos) {
    return fail(codes::syntax, offset, 1, "this '{' is never closed; to show a brace, write '{{'");
  }
  seek(offset + 1);
  const TermId value = expression();
  if (value != none && token_.is(",")) {
    return choice(value, offset, within);
  }
  if (value != none && !token_.is("}")) {
    return unexpected("'}'");
  }
  offset = token_.end();
  return value;
}

/// `offset` is that of the hole's `{`, and is moved past its `}`.
TermId Grammar::choice(TermId value, std::size_t& offset, Within within) {
  const std::string& text = scalar_->text;
  advance();
  if (token_.kind == TokenKind::Error) {
    return unexpected("");
  }
  if (token_.text != "plural" && token_.text != "selectordinal" && token_.text != "select") {
    return fail(codes::syntax, token_.offset, token_.length,
                "after a hole's value and a comma comes 'plural', 'selectordinal' or 'select', as "
                "in {keys, plural, one {# key} other {# keys}}");
  }
  Term term{.kind = TermKind::Choice, .text = token_.text, .operands = {value}};
  const bool counts = term.text != "select";
  term.span = term.head = advance();
  if (!token_.is(",")) {
    return unexpected("a comma");
  }
  std::size_t at = skip_spaces(text, token_.end());
  constexpr std::string_view offset_word = "offset:";
  if (counts && std::string_view(text).substr(at).starts_with(offset_word)) {
    seek(at + offset_word.size());
    if (token_.kind != TokenKind::Int) {
      return unexpected("a whole number");
    }
    term.number = token_.number;
    at = skip_spaces(text, token_.end());
  }
  while (at < text.size() && text[at] != '}' && !error_) {
    term.operands.push_back(choice_case(at, counts ? Within::Plural : within));
    at = skip_spaces(text, at);
  }
  if (!error_ && at == text.size()) {
    fail(codes::syntax, offset, 1,
         fmt::format("this {} is never closed; it needs a '}}' after its last case's", term.text));
  }
  offset = at + 1;
  return error_ ? none : add(std::move(term));
}

TermId Grammar::choice_case(std::size_t& offset, Within within) {
  const std::string& text = scalar_->text;
  const Token name = scan_case_name(text, offset);
  if (name.kind == TokenKind::Error) {
    return fail(codes::syntax, name.offset, name.length, name.text);
  }
  const std::size_t opening = skip_spaces(text, name.end());
  if (name.length == 0 || text[opening] != '{') {
    return fail(codes::syntax, offset, std::max<std::size_t>(name.length, 1),
                "each case is a name and then its wording in braces, as in 'other {# keys}', with "
                "no commas between cases");
  }
  if (depth_ > limits::expression_depth / 2) {
    return fail(codes::too_deep, opening, 1, "these cases are nested too deeply");
  }
  offset = opening + 1;
  // Typing a case goes through two terms, so it counts twice.
  depth_ += 2;
  const TermId inner = wording(offset, within == Within::Nothing ? Within::Select : within);
  depth_ -= 2;
  if (!error_ && offset == text.size()) {
    fail(codes::syntax, opening, 1, "this '{' is never closed");
  }
  ++offset;
  const Span head = locate(name.offset, name.length);
  return error_ ? none : add({TermKind::Case, name.text, 0, {inner}, head, head});
}

}  // namespace gsg::compiler::expression
