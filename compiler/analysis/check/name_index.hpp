#pragma once

// Records where each name is declared and used, for an editor to find and rename it. These do
// nothing unless the checker was asked to index names. `around` is any span that holds the name,
// such as that of `door.Open` or of a quoted scalar.

#include <string_view>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

void note_use(Checker& checker, const Name& meaning, std::string_view name, Span around);
void note_event_use(Checker& checker, EventId event, Span around);
void note_function_use(Checker& checker, const FunctionDraft& function, Span around);
void note_graph_use(Checker& checker, const Blueprint& graph, Span around);
/// A path such as `Move/Ground` is a use of each state in it.
void note_state_use(Checker& checker, Target target, std::string_view path, Span around);

/// Adds the declarations that no other pass notes: those of events, graphs and states.
void note_declarations(Checker& checker);

}  // namespace gsg::compiler::checking
