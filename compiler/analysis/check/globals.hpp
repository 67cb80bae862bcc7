#pragma once

// What a file declares beside its nodes and states.

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Reads the tables, events and limits of every blueprint, which the whole program shares, and the
/// declarations of their variables. Adds the system's variables and a container's.
void declare_globals(Checker& checker);

/// Gives every event its `defaults`, once no more events will be added.
void read_event_defaults(Checker& checker);

/// The event that the value of `key` names, or `none` after a report.
EventId find_event(Checker& checker, const Tree& name, std::string_view key);

}  // namespace gsg::compiler::checking
