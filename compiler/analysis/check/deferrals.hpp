#pragma once

// The `defer` of states.

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Reads one entry or a list of them into the state's `deferrals`.
void declare_deferrals(Checker& checker, const Tree& written, StateId state);

/// Once every event is declared, fills in the program's `deferred_events`.
void match_deferrals(Checker& checker);

}  // namespace gsg::compiler::checking
