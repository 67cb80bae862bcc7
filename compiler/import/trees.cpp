#include "compiler/import/trees.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "compiler/expression/tokens.hpp"

namespace gsg::compiler::import {
namespace {

std::string between_marks(char mark, std::string_view text) {
  std::string result(1, mark);
  for (const char c : text) {
    if (c == mark || c == '\\') {
      result += '\\';
    }
    result += c;
  }
  return result + mark;
}

}  // namespace

Tree plain(std::string text, Span span) {
  return {.kind = Tree::Kind::Scalar, .span = span, .text = std::move(text)};
}

Tree quoted(std::string text, Span span) {
  return {.kind = Tree::Kind::Scalar, .quoted = true, .span = span, .text = std::move(text)};
}

Tree list(Span span, std::vector<Tree> items) {
  return {.kind = Tree::Kind::List, .span = span, .items = std::move(items)};
}

Tree mapping(Span span) {
  return {.kind = Tree::Kind::Mapping, .span = span};
}

Tree node_of_type(std::string type, Span span) {
  Tree node = mapping(span);
  add(node, "type", plain(std::move(type), span));
  return node;
}

Tree at_least(std::size_t count, Span span) {
  Tree bound = mapping(span);
  add(bound, "at_least", plain(std::to_string(count), span));
  return bound;
}

Tree& add(Tree& mapping, std::string key, Tree value) {
  const Span span = value.span;
  mapping.entries.push_back({std::move(key), span, std::move(value)});
  return mapping.entries.back().value;
}

void add_unless_empty(Tree& mapping, std::string key, Tree value) {
  if (value.is_scalar() || !value.items.empty() || !value.entries.empty()) {
    add(mapping, std::move(key), std::move(value));
  }
}

std::string float_literal(double value) {
  if (std::isnan(value)) {
    return "nan";
  }
  const std::string digits = fmt::format("{}", value);
  return digits.find_first_of(".en") == std::string::npos ? digits + ".0" : digits;
}

std::string name_in_expression(std::string_view name) {
  const expression::Token token = expression::scan_token(name, 0);
  const bool is_identifier = token.kind == expression::TokenKind::Name && token.text == name;
  return is_identifier ? std::string(name) : between_marks('`', name);
}

std::string string_in_expression(std::string_view text) {
  return between_marks('\'', text);
}

std::string without_holes(std::string_view text) {
  std::string result;
  for (const char c : text) {
    result.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  return result;
}

}  // namespace gsg::compiler::import
