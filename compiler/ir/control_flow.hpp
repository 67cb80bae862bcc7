#pragma once

#include <cstdint>
#include <vector>

#include "compiler/ir/program.hpp"

namespace gsg::compiler::ir {

/// Whether the exit's targets are among the edges that never form a cycle.
constexpr bool goes_forward(const Exit& exit) {
  return exit.kind == ExitKind::Jump || exit.kind == ExitKind::Branch ||
         exit.kind == ExitKind::Switch;
}

/// Visits the blocks that this one calls, loops to or exits to.
template <typename Visit>
void for_each_successor(const Block& block, const Visit& visit) {
  for (const Instruction& instruction : block.instructions) {
    if (schema::operands_of(instruction.op)[0] == schema::OperandKind::Target) {
      visit(static_cast<BlockId>(instruction.operands[0].bits()));
    }
  }
  for (const BlockId target : block.exit.targets) {
    visit(target);
  }
}

struct ControlFlow {
  /// The reachable blocks. Every forward edge goes to a later one, and to the next where it can.
  std::vector<BlockId> order;
  /// By block: how many entries, calls and exits of reachable blocks lead to it.
  std::vector<std::uint32_t> arrivals;
};

ControlFlow trace_control_flow(Program& program);

}  // namespace gsg::compiler::ir
