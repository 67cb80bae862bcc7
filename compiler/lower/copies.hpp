#pragma once

#include "compiler/language/checked_program.hpp"

namespace gsg::compiler {

/// Gives each node whose Retrigger is `parallel` a copy of its activation for every start that can
/// be under way. Each copy has nodes, variables and used graphs of its own, so that the rest of
/// lowering, and saves, treat them as any others. Call it before `lower` and `find_trace_points`.
void copy_parallel_steps(CheckedProgram& program);

}  // namespace gsg::compiler
