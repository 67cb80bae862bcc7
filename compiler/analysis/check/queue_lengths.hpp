#pragma once

#include "compiler/analysis/expression/resolver.hpp"

namespace gsg::compiler::checking {

/// Raises the limits of queued and of delayed events, unless the author set them, to the most that
/// the program's own steps can have waiting at once. A burst that would need more than
/// `limits::inferred_bytes` is left to fault.
void raise_queue_lengths(CheckedProgram& program, const expression::Resolver& resolver);

}  // namespace gsg::compiler::checking
