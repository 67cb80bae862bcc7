#pragma once

// Finds the opcodes that only do what a plainer one does, faster. All of it is derived from the
// opcode table, so a form that is added there is used.

#include <optional>

#include "compiler/ir/code.hpp"

namespace gsg::compiler::ir {

/// Changes the instruction to a form that holds its constant operand, if there is one.
void use_constant_form(Instruction& instruction);

/// One instruction for `outer` and for `inner`, whose result is the left input of `outer`.
std::optional<Instruction> chain_form(const Instruction& outer, const Instruction& inner);

/// The conditional jump that is taken when `test` would compute a value other than zero.
std::optional<Instruction> branch_form(const Instruction& test);

/// The conditional jump that is taken exactly when this one is not.
Op opposite_branch(Op branch);

}  // namespace gsg::compiler::ir
