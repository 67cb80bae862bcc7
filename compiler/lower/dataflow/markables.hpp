#pragma once

#include <cstdint>
#include <functional>

#include "compiler/ir/builder.hpp"
#include "compiler/lower/dataflow/plan.hpp"

namespace gsg::compiler::dataflow {

/// Lets `mark_dirty` name the variables and the graph's nodes. A mark at once forces every effect
/// downstream of it, through the code that `force` emits, so a save holds all that is pending.
/// Other nodes need no mark: recomputing them would change nothing.
void add_markables(const CheckedProgram& checked, GraphId graph, const DataflowPlan& plan,
                   ir::Builder& builder, const std::function<void(std::uint32_t effect)>& force);

}  // namespace gsg::compiler::dataflow
