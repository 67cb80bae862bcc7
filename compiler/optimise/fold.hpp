#pragma once

#include "compiler/ir/code.hpp"

namespace gsg::compiler::optimising {

/// Whether the result is the same with the inputs swapped. That is not so of a float's min or max.
bool commutes(ir::Op op);

/// Rewrites an instruction from its own operands alone: as a move if its result is a constant or
/// one of them, and otherwise in a standard way, with a constant on the right.
void fold(ir::Instruction& instruction);

}  // namespace gsg::compiler::optimising
