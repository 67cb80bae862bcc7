#pragma once

// How the graphs of a container come and go: Detours between them, and counts of their visits.

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Reads the key `visits` of each graph.
void read_visit_counters(Checker& checker);

/// Reports each Detour that could not come back to its place, and those that lead round in a
/// circle. Then it fills in what each `Graph` says about Detours.
void plan_detours(Checker& checker);

}  // namespace gsg::compiler::checking
