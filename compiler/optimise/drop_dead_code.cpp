#include <ranges>

#include "compiler/ir/control_flow.hpp"
#include "compiler/optimise/cells.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

bool is_dead(const ir::Instruction& instruction, const ReadCounts& reads) {
  const ir::Operand& result = instruction.operands[0];
  if (is_move(instruction) && result == instruction.operands[1]) {
    return true;
  }
  return ir::is_pure(instruction.op) &&
         reads.is_temporary_read(0, result, result_width(instruction));
}

}  // namespace

void drop_dead_code(ir::Program& program) {
  const std::vector<ir::BlockId> order = ir::trace_control_flow(program).order;
  const Cells cells(program);
  ReadCounts reads(program, cells, order);
  // A temporary is read after it is written, so one walk backward drops whole chains.
  for (const ir::BlockId id : std::views::reverse(order)) {
    std::vector<ir::Instruction>& instructions = program.blocks[id].instructions;
    auto kept = instructions.rbegin();
    for (const ir::Instruction& next : std::views::reverse(instructions)) {
      if (is_dead(next, reads)) {
        reads.forget(next);
      } else {
        *kept++ = next;
      }
    }
    instructions.erase(instructions.begin(), kept.base());
  }
}

}  // namespace gsg::compiler::optimising
