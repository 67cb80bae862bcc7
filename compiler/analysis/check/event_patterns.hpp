#pragma once

// Which events a transition's `event` matches. A pattern is "*", or a name, which also matches
// every longer name that goes on after a dot.

#include <string>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Lets transitions listen for the `done.state` events that entering this state can raise.
void add_completion_name(Checker& checker, StateId state);

/// Reads one pattern or a list, and tells the place which event's fields can be read there. A
/// pattern that is no declared event becomes one, so that the host's names can resolve to it.
std::vector<std::string> read_event_patterns(Checker& checker, const Tree& written, Place& place);

/// Once every transition is declared, gives a `done_event` to the states that one listens for.
void declare_completions(Checker& checker);

/// In rising order.
std::vector<EventId> matching_events(const Checker& checker,
                                     const std::vector<std::string>& patterns);

}  // namespace gsg::compiler::checking
