#pragma once

// Which nodes, lists and chains of triggers can wait.

#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

struct Waits {
  /// For each node: it can wait whatever its steps do.
  std::vector<bool> by_itself;
  /// For each node: it can wait, or one that it leads to through bare ids can. Writing a pin says
  /// that the author doesn't mean to wait, so a chain ends there.
  std::vector<bool> chains;
  /// For each list: one of its inline nodes can wait.
  std::vector<bool> lists;
};

/// Also sets each node's `can_wait`.
Waits find_waits(Checker& checker);

/// Neither `when` nor `once` can make it be skipped.
bool is_ungated(const Node& node);

/// Whether the step sets its node going, rather than stopping or adjusting it.
bool starts_node(const Step& step, const Node& node);

/// The lists of which a node that has started is sure to run one, or none if it is not sure to.
std::vector<StepListId> certain_exits(const CheckedProgram& program, const Node& node);

}  // namespace gsg::compiler::checking
