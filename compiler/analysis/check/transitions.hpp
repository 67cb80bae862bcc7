#pragma once

#include <cstdint>

#include "compiler/analysis/check/checker.hpp"
#include "compiler/analysis/check/declare.hpp"

namespace gsg::compiler::checking {

/// Declares a state's `transitions` or a layer's `any`, which may be null, all but their guards.
void declare_transitions(Checker& checker, const Tree* list, const Owner& state, bool is_any);

/// Gives each transition its `events`, once all are declared.
void match_events(Checker& checker);

/// Reads the `when` and `after` of every transition, once the data nodes are defined.
void read_guards(Checker& checker);

/// The `priority` of a layer or transition.
std::int32_t read_priority(const Tree& mapping, Diagnostics& diagnostics);

}  // namespace gsg::compiler::checking
