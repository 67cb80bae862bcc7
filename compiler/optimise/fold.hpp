#pragma once

#include "compiler/ir/code.hpp"

namespace gsg::compiler::optimising {

/// Rewrites an instruction from its own operands alone: as a move if its result is a constant or
/// one of them, and otherwise in a standard way, with a constant on the right.
void fold(ir::Instruction& instruction);

}  // namespace gsg::compiler::optimising
