#pragma once

// What keeps a call of the VM within its budget and its return stack.

#include <cstdint>

#include "compiler/ir/program.hpp"

namespace gsg::compiler {

/// The deepest that a cycle of triggers may nest.
inline constexpr std::int32_t max_trigger_depth = 256;

/// Turns one edge of every cycle of plain jumps into a Loop, which costs a pass.
void break_cycles(ir::Program& program);

/// The entries that the return stack needs.
std::uint32_t measure_call_depth(ir::Program& program);

}  // namespace gsg::compiler
