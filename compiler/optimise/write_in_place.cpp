#include "compiler/optimise/block_history.hpp"
#include "compiler/optimise/passes.hpp"

namespace gsg::compiler::optimising {
namespace {

/// The earlier instruction that can write the target of this move itself, or none.
std::uint32_t replacement_for(const ir::Instruction& move, const ReadCounts& reads,
                              const BlockHistory& history) {
  const std::uint32_t width = result_width(move);
  if (!is_move(move) || !reads.is_temporary_read(1, move.operands[1], width)) {
    return none;
  }
  const std::uint32_t producer = history.producer_of(move.operands[1], width);
  if (producer == none || history.is_touched_after(producer, move.operands[0], width)) {
    return none;
  }
  return producer;
}

}  // namespace

void write_in_place(ir::Program& program, const Cells& cells, const ReadCounts& reads) {
  BlockHistory history(program, cells);
  for (ir::Block& block : program.blocks) {
    std::vector<ir::Instruction>& instructions = block.instructions;
    history.begin(instructions);
    std::uint32_t kept = 0;
    for (const ir::Instruction& instruction : instructions) {
      if (const std::uint32_t producer = replacement_for(instruction, reads, history);
          producer != none) {
        ir::Operand target = instruction.operands[0];
        target.set_type(instructions[producer].operands[0].type());
        instructions[producer].operands[0] = target;
        history.record(producer);
      } else {
        instructions[kept] = instruction;
        history.record(kept++);
      }
    }
    instructions.resize(kept);
  }
}

}  // namespace gsg::compiler::optimising
