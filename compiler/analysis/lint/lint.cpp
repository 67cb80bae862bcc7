#include "compiler/analysis/lint/lint.hpp"

namespace gsg::compiler {

void lint(const CheckedProgram& program, const Sources& sources, Diagnostics& diagnostics) {
  linting::warn_of_unreachable_nodes(program, diagnostics);
  linting::warn_of_unreachable_states(program, diagnostics);
  linting::warn_of_unused_variables(program, diagnostics);
  linting::warn_of_unheard_events(program, diagnostics);
  linting::warn_of_dead_transitions(program, sources, diagnostics);
  linting::warn_of_wrapped_constants(program, sources, diagnostics);
}

}  // namespace gsg::compiler
