#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Declares a unit's layers and states, with their steps and transitions.
void declare_states(Checker& checker, Unit& unit);

}  // namespace gsg::compiler::checking
