#include "compiler/import/kit/trees.hpp"

#include <algorithm>
#include <utility>

namespace gsg::compiler::import {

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

Tree list_declaration(std::string_view item_type, std::size_t capacity, Tree items) {
  Tree declaration = node_of_type("list<" + std::string(item_type) + '>', items.span);
  add(declaration, "capacity",
      plain(std::to_string(std::max<std::size_t>(capacity, 1)), items.span));
  add_unless_empty(declaration, "default", std::move(items));
  return declaration;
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

Tree one_or_list(Span span, std::vector<Tree> items) {
  return items.size() == 1 ? std::move(items.front()) : list(span, std::move(items));
}

}  // namespace gsg::compiler::import
