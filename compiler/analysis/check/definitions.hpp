#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Gives every node's outputs their types, and reads every node's inputs and every graph's
/// outputs. Lists the effects of dataflow graphs.
void define_nodes(Checker& checker);

/// Does the same for the nodes of a function, each of which can only read those before it.
void define_nodes_as_written(Checker& checker, NodeId first, NodeId end);

/// Call it last, on a program without errors. Brings the capacities of expressions and outputs up
/// to those that variables and event fields have been raised to.
void settle_capacities(Checker& checker);

/// Call it after that. Raises the capacities and limits that the author didn't write to what the
/// program needs.
void infer_capacities(Checker& checker);

}  // namespace gsg::compiler::checking
