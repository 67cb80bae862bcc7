#pragma once

#include "compiler/analysis/check/checker.hpp"

namespace gsg::compiler::checking {

/// Resolves those of the written steps, each of which is an assignment, a call, an id or a pin. One
/// that is reported stays an assignment to no variable, which the rules of flow pass over.
void resolve_steps(Checker& checker, std::size_t first, std::size_t end);

}  // namespace gsg::compiler::checking
