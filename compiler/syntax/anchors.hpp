#pragma once

#include <cstddef>
#include <unordered_map>

#include "compiler/syntax/input.hpp"
#include "gsg/tree.hpp"

namespace gsg::compiler::read {

/// The anchored values of one YAML file. Both functions throw a Problem past a limit.
class Anchors {
 public:
  void define(std::size_t anchor, const Tree& value);
  /// Gives a copy for the alias at `alias`, which is inside `depth` lists and mappings.
  Tree expand(std::size_t anchor, Span alias, std::size_t depth);

 private:
  struct Extent {
    std::size_t values = 0;
    std::size_t bytes = 0;
    std::size_t depth = 0;
  };
  struct Anchored {
    Tree value;
    Extent extent;
  };

  static void measure(const Tree& tree, std::size_t depth, Extent& extent);
  void charge(const Extent& extent, Span where);

  std::unordered_map<std::size_t, Anchored> anchored_;
  Extent copied_;
};

/// Puts the entries of the mappings under `<<` in its place. The mapping's own keys win, and then
/// those of the earlier mapping.
void apply_merge_key(Tree& mapping, const Input& input);

}  // namespace gsg::compiler::read
