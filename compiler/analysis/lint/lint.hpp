#pragma once

// Warnings about what is valid but can have no effect, or not the one that was meant. A rule that
// can't be sure stays silent.

#include "compiler/language/checked_program.hpp"
#include "gsg/diagnostics.hpp"
#include "gsg/sources.hpp"

namespace gsg::compiler {

/// Applies every rule.
void lint(const CheckedProgram& program, const Sources& sources, Diagnostics& diagnostics);

namespace linting {

void warn_of_unreachable_nodes(const CheckedProgram& program, Diagnostics& diagnostics);
void warn_of_unreachable_states(const CheckedProgram& program, Diagnostics& diagnostics);
void warn_of_unused_variables(const CheckedProgram& program, Diagnostics& diagnostics);
void warn_of_unheard_events(const CheckedProgram& program, Diagnostics& diagnostics);
void warn_of_dead_transitions(const CheckedProgram& program, const Sources& sources,
                              Diagnostics& diagnostics);
void warn_of_wrapped_constants(const CheckedProgram& program, const Sources& sources,
                               Diagnostics& diagnostics);

}  // namespace linting
}  // namespace gsg::compiler
