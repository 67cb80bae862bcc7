#include "compiler/ide/edit/mentions.hpp"

#include <algorithm>

#include "compiler/analysis/expression/tokens.hpp"
#include "compiler/syntax/scanning.hpp"

namespace gsg::compiler::ide::edit {
namespace {

using expression::scan_token;
using expression::Token;
using expression::TokenKind;

bool is_word_token(const Token& token, std::string_view word) {
  return token.kind == TokenKind::Name && token.text == word;
}

Mentioned state_mention(std::string_view text, const Token& bracket) {
  const Token first = scan_token(text, bracket.end());
  if (scan_token(text, first.end()).is(")")) {
    return {Mentioned::Kind::State, first.text, first.offset, first.end()};
  }
  const std::size_t closing = std::max(read::skip_until(text, first.offset, ")"), first.offset);
  std::string_view path = text.substr(first.offset, closing - first.offset);
  path = path.substr(0, path.find_last_not_of(read::whitespace) + 1);
  Mentioned state{Mentioned::Kind::State, std::string(path), first.offset,
                  first.offset + path.size()};
  std::erase(state.name, '`');
  return state;
}

/// Adds the mention that a name is, if any. Gives where to go on from.
std::size_t note_name(std::string_view text, const Token& name, std::vector<Mentioned>& found) {
  const std::string_view before = text.substr(0, name.offset);
  const Token next = scan_token(text, name.end());
  if ((before.ends_with('.') && !before.ends_with("..")) || is_word_token(name, "in")) {
    return name.end();
  }
  if (name.offset == 0 && name.text == "let" && next.kind == TokenKind::Name) {
    found.push_back({Mentioned::Kind::Binding, next.text, next.offset, next.end()});
    return next.end();
  }
  if (name.text == "in_state" && next.is("(")) {
    found.push_back(state_mention(text, next));
    return std::max(found.back().end, next.end());
  }
  // Within a call, `count = 2` names an input or a field.
  if (!next.is("=") || name.offset == 0) {
    const auto kind = is_word_token(next, "in") ? Mentioned::Kind::Binding : Mentioned::Kind::Value;
    found.push_back(
        {next.is("(") ? Mentioned::Kind::Function : kind, name.text, name.offset, name.end()});
  }
  return name.end();
}

/// In a hole, it stops at the `}` or `,` that ends the expression, and gives that token.
Token scan_expression(std::string_view text, std::size_t at, bool in_hole,
                      std::vector<Mentioned>& found) {
  for (int depth = 0;;) {
    Token token = scan_token(text, std::min(at, text.size()));
    if (token.kind == TokenKind::End ||
        (in_hole && depth <= 0 && (token.is("}") || token.is(",")))) {
      return token;
    }
    depth += token.is("(") || token.is("[") || token.is("{") ? 1 : 0;
    depth -= token.is(")") || token.is("]") || token.is("}") ? 1 : 0;
    at = token.kind == TokenKind::Name ? note_name(text, token, found)
                                       : std::max(token.end(), token.offset + 1);
  }
}

/// After a comma, a hole has arms in braces, as in `{n, plural, one {...}}`. Each arm is text
/// again.
void scan_holes(std::string_view text, std::vector<Mentioned>& found) {
  // Odd among the arms of a hole, and even in text.
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && text.substr(at, 2) == "{{") {
      ++at;
    } else if (text[at] == '{' && depth % 2 == 0) {
      const Token end = scan_expression(text, at + 1, true, found);
      depth += end.is(",") ? 1 : 0;
      at = end.offset;
    } else if (text[at] == '{') {
      ++depth;
    } else if (text[at] == '}' && depth > 0) {
      --depth;
    }
  }
}

}  // namespace

std::vector<Mentioned> mentions_in(std::string_view text, bool is_text) {
  std::vector<Mentioned> found;
  if (is_text) {
    scan_holes(text, found);
  } else {
    scan_expression(text, 0, false, found);
  }
  return found;
}

std::optional<std::string> sole_reference(std::string_view text, bool is_text) {
  if (is_text) {
    const bool is_hole = text.starts_with('{') && text.ends_with('}');
    return is_hole ? sole_reference(text.substr(1, text.size() - 2), false) : std::nullopt;
  }
  const Token name = scan_token(text, 0);
  Token next = scan_token(text, name.end());
  while (next.is(".") && scan_token(text, next.end()).kind == TokenKind::Name) {
    next = scan_token(text, scan_token(text, next.end()).end());
  }
  const bool is_sole = name.kind == TokenKind::Name && next.kind == TokenKind::End;
  return is_sole ? std::optional(name.text) : std::nullopt;
}

std::string with_mentions_replaced(
    std::string_view text, bool is_text,
    const std::function<std::optional<std::string>(const Mentioned&)>& new_text) {
  std::string result;
  std::size_t copied = 0;
  for (const Mentioned& mention : mentions_in(text, is_text)) {
    if (const std::optional<std::string> replacement = new_text(mention)) {
      result.append(text.substr(copied, mention.start - copied)).append(*replacement);
      copied = mention.end;
    }
  }
  return result.append(text.substr(copied));
}

}  // namespace gsg::compiler::ide::edit
