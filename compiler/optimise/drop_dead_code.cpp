#include <ranges>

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

void drop_dead_code(ir::Program& program, ReadCounts& reads) {
  // A temporary is read after it is written, so one walk backward drops whole chains.
  for (ir::Block& block : std::views::reverse(program.blocks)) {
    std::vector<ir::Instruction>& instructions = block.instructions;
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
