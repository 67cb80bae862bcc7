#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Resolves each step that is an assignment, an id or a pin. One that is reported stays an
/// assignment to no variable, which the rules of flow pass over.
void resolve_steps(Checker& checker);

}  // namespace gsg::compiler::checking
