#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/base/hash_map.hpp"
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
  std::size_t depth() const { return depth_; }
  /// Null at the top.
  const Tree* innermost() const { return depth_ == 0 ? nullptr : &top().tree; }
  Tree take_root();

 private:
  struct Open {
    Tree tree;
    bool has_key = false;
  };

  Open& top() { return open_[depth_ - 1]; }
  const Open& top() const { return open_[depth_ - 1]; }
  void report_repeated_keys(const Tree& mapping);

  const Input* input_;
  /// Only the first `depth_` are open. The rest keep their room for the next that is as deep.
  std::vector<Open> open_;
  std::size_t depth_ = 0;
  /// Of the keys of the mapping that is being closed.
  HashMap<std::string_view, Span> first_uses_;
  Tree root_;
};

}  // namespace gsg::compiler::read
