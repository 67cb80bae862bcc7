#pragma once

#include <vector>

#include "compiler/lower/flow/plan.hpp"

namespace gsg::compiler::flow {

/// Gives a cursor to each strand that needs one. Named nodes that are only ever reached by jumps
/// from one OnStart can't run at the same time, so they share one, and a dialogue's instance does
/// not grow with its lines. Graphs that never run together share the rest, such as those of Spawn.
void assign_cursors(const CheckedProgram& checked, const std::vector<bool>& needs_cursor,
                    StrandPlan& plan);

}  // namespace gsg::compiler::flow
