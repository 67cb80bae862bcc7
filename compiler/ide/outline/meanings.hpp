#pragma once

// An outline follows the file's tree, so that it has a place for all that is written, right or
// wrong. This finds what the analysis made of each part of that tree.

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/check/analysis.hpp"
#include "compiler/ide/edit/path.hpp"
#include "compiler/lower/trace_points.hpp"

namespace gsg::compiler::outlining {

class Meanings {
 public:
  Meanings(const checking::Analysis& analysed, bool has_errors);

  const checking::Analysis& analysis;
  const CheckedProgram& program;
  /// The file, or for a variant, the one that has the nodes.
  const checking::Blueprint& file;
  /// Empty if the graph has errors, since then it can't run.
  const TracePoints traced;

  /// The node of a mapping, a `let`, a function or a state with a behaviour, in each copy of its
  /// graph. The first is that of the graph itself, and the others those of its uses.
  const std::vector<NodeId>& nodes_at(const Tree& tree) const;
  /// These give null for a tree that the analysis didn't take for one.
  const checking::WrittenStep* step_at(const Tree& tree) const;
  const checking::WrittenTransition* transition_at(const Tree& tree) const;

  /// Null if its declaration was reported.
  const Event* event_named(std::string_view name) const;

  /// The path by which the outline knows a node of this file.
  ide::Path path_of_node(NodeId node) const;
  ide::Path path_of_target(const checking::Unit& graph, Target target) const;

 private:
  struct Parent {
    const Tree* tree = nullptr;
    /// Among its entries or items.
    std::size_t index = 0;
  };

  void find_parents(const Tree& tree);
  const Tree* written_tree(NodeId node) const;

  std::unordered_map<const Tree*, const Tree*> short_steps_;
  std::unordered_map<const Tree*, std::vector<NodeId>> nodes_;
  std::unordered_map<const Tree*, const checking::WrittenStep*> steps_;
  std::unordered_map<const Tree*, const checking::WrittenTransition*> transitions_;
  std::unordered_map<std::string_view, const Event*> events_;
  /// Of each list and mapping.
  std::unordered_map<const Tree*, Parent> parents_;
};

/// `[]`, or in a container, `["graphs", name]`.
ide::Path path_of_graph(const checking::Blueprint& graph);

/// The path of the card or state on the canvas in which a thing lies.
ide::Path card_around(const ide::Path& thing);

}  // namespace gsg::compiler::outlining
