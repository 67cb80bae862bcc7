#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "compiler/syntax/input.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::read {

Problem too_deep_at(std::size_t offset);

/// Puts a Tree together from a parser's events, and applies the rules that YAML and JSON share.
class TreeBuilder {
 public:
  explicit TreeBuilder(const Input& input) : input_(&input) {}

  /// Throws a Problem past the limit on nesting.
  void open(Tree::Kind kind, std::size_t offset);
  /// Gives the innermost open list or mapping, having reported its repeated keys.
  Tree close(std::size_t end);

  void add_key(std::string key, Span span);
  /// Adds the next item, the value of the last key, or the root.
  void add_value(Tree value);

  bool wants_key() const;
  std::size_t depth() const { return open_.size(); }
  /// Null at the top.
  const Tree* innermost() const { return open_.empty() ? nullptr : &open_.back().tree; }
  Tree take_root();

 private:
  struct Open {
    Tree tree;
    bool has_key = false;
  };

  void report_repeated_keys(const Tree& mapping) const;

  const Input* input_;
  std::vector<Open> open_;
  Tree root_;
};

}  // namespace gsg::compiler::read
