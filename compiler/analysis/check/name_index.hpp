#pragma once

// Records where each name is declared and used, for an editor to find and rename it. These do
// nothing unless the checker was asked to index names. `around` is any span that holds the name,
// such as that of `door.Open` or of a quoted scalar.

#include <string_view>
#include <vector>

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// The part of a span at which a name is written as a whole word. Its length is 0 if the file
/// doesn't spell the name out there, as with an event that a pattern implies.
Span spelt_within(const Sources& sources, Span around, std::string_view name);

/// The declarations of a node's outputs, if they are its system's or its event's; otherwise null.
const std::vector<Port>* declared_outputs(const CheckedProgram& program, const NodeForm& form);

void note_output_use(Checker& checker, NodeId node, std::string_view output, Span around);
void note_use(Checker& checker, const Name& meaning, std::string_view name, Span around);
void note_event_use(Checker& checker, EventId event, Span around);
void note_function_use(Checker& checker, const FunctionDraft& function, Span around);
void note_graph_use(Checker& checker, const Blueprint& graph, Span around);
/// A path such as `Move/Ground` is a use of each state in it.
void note_state_use(Checker& checker, Target target, std::string_view path, Span around);

}  // namespace gsg::compiler::checking
