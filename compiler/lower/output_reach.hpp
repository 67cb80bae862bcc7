#pragma once

#include <vector>

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler {

/// An output is only kept if something reads it, so a save may lack one that a patch begins to
/// read. That does no harm if every reader is among the node's own steps and none of those is
/// waiting, since the node then runs again before any of them does.
struct Reach {
  /// For each node as it was written, the element of the last of its own steps.
  std::vector<ElementId> last_steps;
  /// The same, or none if an output of the node is read anywhere else.
  std::vector<ElementId> of_outputs;
};

Reach find_reach(const CheckedProgram& checked);

}  // namespace gsg::compiler
