#pragma once

// The states of a state machine, and finding one by name.

#include <string_view>

#include "compiler/check/checker.hpp"

namespace gsg::compiler::checking {

/// Declares a unit's layers and states, with their steps and transitions.
void declare_states(Checker& checker, Unit& unit);

/// Looks a name or a relative path up among the siblings of the state at `place`, then outward,
/// then among its children, which come first in `any`; or else takes it as a whole path. Gives
/// `none` after a report.
StateId find_state(Checker& checker, const Place& place, std::string_view name, Span span);

}  // namespace gsg::compiler::checking
