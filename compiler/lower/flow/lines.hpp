#pragma once

// A host node that waits takes some 900 bytes of code and tables, which a story can't afford for
// each of its lines. So where a cursor has many plain ones of one type, they become **lines**: they
// share one mark and one copy of the code, an int beside the ticket says which of them is waiting,
// and their strings are in a table. Hosts and saves see no difference; see `Line` in program.fbs.

#include <cstdint>
#include <vector>

#include "compiler/ir/code.hpp"
#include "compiler/language/checked_program.hpp"

namespace gsg::compiler::flow {

class Steps;
struct FlowNode;

class Lines {
 public:
  /// Chooses the nodes. The choice is the same in every language, and with or without tracing.
  void plan(Steps& steps);

  bool includes(NodeId node) const { return node < numbers_.size() && numbers_[node] != none; }
  /// Emits what starts one of them.
  void start(Steps& steps, const FlowNode& self);
  /// Emits the code that they share. Call it once all nodes have been lowered.
  void finish(Steps& steps);

  /// The lines that share a mark. Their numbers follow one another.
  struct Group {
    std::vector<NodeId> nodes;
    /// The int that holds the number of the line that is to start, and the block that starts it.
    ir::Operand next;
    ir::BlockId start = none;
    /// For each, the block that fires its Done, or none if all that does is start the next line.
    std::vector<ir::BlockId> endings;
  };

 private:
  bool leads_to_next_line(const Steps& steps, const FlowNode& self) const;

  /// By node: its number among the program's lines, and its group.
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> groups_of_nodes_;
  std::vector<Group> groups_;
};

}  // namespace gsg::compiler::flow
