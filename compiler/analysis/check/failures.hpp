#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Checks each Selector's scores and settles whether it repeats. Then sets `fails` on the triggers
/// named Failed that were left out, and the `can_fail` of each node and graph.
void find_failures(Checker& checker);

}  // namespace gsg::compiler::checking
